"""Hands the winner of each pass to the contest for champion."""

from typing import Any

import numpy as np
import pandas as pd

from churn_ml.modeling.training import Challengers
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.splits import FoldKind, is_lent


def as_challengers(finalists: list[dict[str, Any]], validation: pd.DataFrame) -> Challengers:
    # The reduced model comes first, so that it wins a tie.
    ordered = sorted(finalists, key=lambda one: one["model_name"], reverse=True)
    has_borrowed = ordered[0]["fold_kind"] == FoldKind.INTO_VALIDATION
    return Challengers(
        {one["model_name"]: [SearchedModel.from_record(one)] for one in ordered},
        ~is_lent(validation) if has_borrowed else np.ones(len(validation), dtype=bool),
    )
