"""The one error that users are meant to read."""

from types import TracebackType


class ChurnError(Exception):
    """Something that the user can put right. The message names the cause and the remedy."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.__suppress_context__ = True

    # dbt prints whatever a Python model raises with its traceback, which would bury the message.
    @property
    def __traceback__(self) -> None:
        return None

    @__traceback__.setter
    def __traceback__(self, _: TracebackType | None) -> None:
        pass
