"""The frame that every model reads: a few context columns, then the features."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Labels = NDArray[np.bool_]

SEED = 0


def labels(rows: pd.DataFrame) -> Labels:
    return rows["churned"].to_numpy(dtype=bool)


def in_split(rows: pd.DataFrame, *splits: str) -> pd.DataFrame:
    is_in = rows["split"].isin(splits)
    return rows.copy(deep=False) if is_in.all() else rows[is_in]


def fold_numbers(rows: pd.DataFrame, folds: int) -> NDArray[np.int64]:
    """Each row's fold, from its `sort_key`: a digest that sees neither the label nor row order."""
    return np.array(
        [int(key[-6:], 16) % folds for key in rows["sort_key"].tolist()], dtype=np.int64
    )


def sample(rows: pd.DataFrame, most: int) -> pd.DataFrame:
    return rows if len(rows) <= most else rows.sample(most, random_state=SEED)
