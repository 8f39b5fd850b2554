import numpy as np
import pytest

from support.searches import wide_table


@pytest.fixture(scope="session")
def rows():
    """The table as models read it."""
    table = wide_table()
    table["sort_key"] = [f"{key:06x}" for key in np.random.default_rng(0).permutation(len(table))]
    return table
