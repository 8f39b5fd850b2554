"""The record: each recorded date's scores and list, outside the warehouse, never rewritten."""

from churn_ml.record.database import DatabaseRecord
from churn_ml.record.folder import FolderRecord
from churn_ml.record.interface import Entry, Record

__all__ = ["DatabaseRecord", "Entry", "FolderRecord", "Record"]
