import numpy as np
import pytest

from support.builds import dbt
from support.logs import saved
from support.searches import FULL_SEARCH, wide_table


@pytest.fixture(scope="session")
def search_build(shared_build):
    def make(folder):
        table = saved(wide_table(), folder / "table.parquet")
        return dbt(folder, FULL_SEARCH | {"churn_table": table}, "build", "--warn-error")

    return shared_build("search", make).check()


@pytest.fixture(scope="session")
def rows():
    """The table as models read it."""
    table = wide_table()
    table["sort_key"] = [f"{key:06x}" for key in np.random.default_rng(0).permutation(len(table))]
    return table
