"""Lends a setting of the whole process to our steps. The host project's models share it."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from threading import Lock


def shared(
    change: Callable[[], AbstractContextManager[object]],
) -> Callable[[], AbstractContextManager[None]]:
    """Makes a scope safe to overlap: the first thread in makes the change, the last out undoes it.

    Were each to save and restore for itself, one would save another's change and leave it behind.
    """
    lock, undo, holders = Lock(), ExitStack(), 0

    def begin() -> None:
        with ExitStack() as begun:
            # One thread does both, as threadpoolctl lets only the thread that set a limit lift it.
            keeper, scope = begun.enter_context(ThreadPoolExecutor(1)), ExitStack()
            keeper.submit(lambda: scope.enter_context(change())).result()
            begun.callback(lambda: keeper.submit(scope.close).result())
            undo.push(begun.pop_all())

    @contextmanager
    def held() -> Iterator[None]:
        nonlocal holders
        with lock:
            if not holders:
                begin()
            holders += 1
        try:
            yield
        finally:
            with lock:
                holders -= 1
                if not holders:
                    undo.close()

    return held
