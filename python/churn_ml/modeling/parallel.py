"""Runs fits side by side, on one thread each. LightGBM and NumPy release the GIL."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from importlib import import_module

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

from churn_ml.scopes import shared


def side_by_side[Result](
    jobs: Iterable[Callable[[], Result]], at_once: int | None = None
) -> list[Result]:
    """Runs as many jobs at once as there are cores, unless told otherwise."""

    def run(job: Callable[[], Result]) -> Result:
        with one_thread():
            return job()

    # Never on the caller's thread, where LightGBM would stay as quiet as we asked it to be.
    with ThreadPoolExecutor(at_once or cpu_count()) as workers:
        return list(workers.map(run, jobs))


@contextmanager
def one_thread() -> Iterator[None]:
    """More threads would add in another order, and the last digits can reorder a list."""
    # Some libraries have one limit for the process, and some have one for each thread.
    with _shared_limit(), _limit():
        yield


@cache
def _pools() -> ThreadpoolController:
    # It finds only what is loaded, and this loads both BLAS libraries and OpenMP.
    import_module("sklearn.linear_model")
    return ThreadpoolController()


def _limit() -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _pools().limit(limits=1)
    return limit


_shared_limit = shared(_limit)
