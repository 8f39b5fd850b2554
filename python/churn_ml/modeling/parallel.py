"""Runs fits side by side, on one thread each. LightGBM and NumPy release the GIL."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

Result = TypeVar("Result")


def side_by_side(jobs: Iterable[Callable[[], Result]]) -> list[Result]:
    # Threads within a fit would add in another order, and the last digits can reorder a list.
    with threadpool_limits(limits=1, user_api="blas"):
        return list(Parallel(n_jobs=-1, backend="threading")(delayed(job)() for job in jobs))
