"""The library behind the Python models of the churn dbt package."""

__version__ = "0.1.0"
