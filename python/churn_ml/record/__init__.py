"""The record: one Parquet file for each recorded date, outside the warehouse, never rewritten."""

from churn_ml.record.folder import Record

__all__ = ["Record"]
