"""The library's logger. Inside a dbt build, `churn_ml.steps` forwards it to dbt's own log."""

import logging

log = logging.getLogger("churn")
