"""What each dbt Python model does: reads its parents, calls the library and returns a table."""

import logging

from dbt_common.events.functions import fire_event
from dbt_common.events.types import Note

from churn_ml.log import log


class _ToDbt(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        fire_event(Note(msg=record.getMessage()))


log.addHandler(_ToDbt())
log.setLevel(logging.INFO)
log.propagate = False
