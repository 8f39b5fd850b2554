"""Hands the winner of each pass to the contest for champion."""

from typing import Any

import pandas as pd

from churn_ml.modeling.training import Challengers


def as_challengers(finalists: list[dict[str, Any]], validation: pd.DataFrame) -> Challengers:
    raise NotImplementedError
