"""A wide matrix is prepared a few rows at a time."""

import numpy as np
import pandas as pd
import pytest

from churn_ml.modeling import encoding


@pytest.mark.parametrize("is_scaled", [False, True])
@pytest.mark.parametrize("missing_share", [0, 0.2])
def test_blocks_give_the_matrix_that_scoring_does(is_scaled, missing_share, monkeypatch):
    monkeypatch.setattr(encoding, "BLOCK_CELLS", 100)
    random = np.random.default_rng(0)
    rows = pd.DataFrame(
        {"spend": random.exponential(size=203), "plan": random.choice(["a", "b", None], 203)}
    )
    rows.loc[random.random(203) < missing_share, "spend"] = np.nan
    preparation = encoding.Preparation(is_scaled)

    np.testing.assert_array_equal(preparation.fit_transform(rows), preparation.transform(rows))
