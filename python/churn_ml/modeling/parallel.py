"""Runs fits side by side, on one thread each. LightGBM and NumPy release the GIL."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

Result = TypeVar("Result")


def side_by_side(jobs: Iterable[Callable[[], Result]], at_once: int | None = None) -> list[Result]:
    """Runs as many jobs at once as there are cores, unless told otherwise."""
    # Threads within a fit would add in another order, and the last digits can reorder a list.
    # The limit is the whole process's, and stays: another dbt model may be fitting meanwhile.
    threadpool_limits(limits=1, user_api="blas")
    return list(Parallel(at_once or -1, backend="threading")(delayed(job)() for job in jobs))
