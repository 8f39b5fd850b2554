"""Draws report.html and evaluation.png from the published marts."""

from churn_ml.report.evaluation import write_evaluation
from churn_ml.report.page import write_report

__all__ = ["write_evaluation", "write_report"]
