"""Writes that outlast a power cut."""

import os
from pathlib import Path


def flush(path: Path) -> None:
    """A file's bytes, or a folder's names. Windows cannot flush a folder."""
    if os.name == "posix" or path.is_file():
        handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def put_in_place(unfinished: Path, path: Path) -> None:
    """Whenever the process is killed, `path` is whole: the old file or the new one."""
    flush(unfinished)
    unfinished.replace(path)
    flush(path.parent)
