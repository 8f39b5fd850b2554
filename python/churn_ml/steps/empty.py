"""`dbt run --empty` checks the SQL on no rows. dbt leaves it to Python models to do the same."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import pyarrow as pa
from dbt.flags import get_flags

from churn_ml.steps.engine import Rows

Parents = ParamSpec("Parents")


def is_empty_run() -> bool:
    return bool(getattr(get_flags(), "EMPTY", False))  # type: ignore[no-untyped-call]


def returns(schema: pa.Schema) -> Callable[[Callable[Parents, Rows]], Callable[Parents, Rows]]:
    """Declares a step's columns, which are all that it gives in an empty run."""

    def declare(step: Callable[Parents, Rows]) -> Callable[Parents, Rows]:
        @wraps(step)
        def run(*parents: Parents.args, **named: Parents.kwargs) -> Rows:
            return schema.empty_table() if is_empty_run() else step(*parents, **named)

        return run

    return declare
