"""Replaces several files of a folder in one step.

A rename moves only one file. So for a moment each name becomes a link through `current`, which
points at the old files, and one rename points it at the new ones. Then the links give way to plain
files again. Wherever that is killed, every name shows the same run.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from churn_ml.disk import flush

# Inside the folder, because a rename cannot cross file systems.
WORK = Path(".unpublished")


@dataclass(frozen=True)
class Switch:
    directory: Path

    @property
    def new(self) -> Path:
        """Where the new files wait."""
        return self.directory / WORK / "new"

    def replace(self, names: list[str], commit: Callable[[], None]) -> None:
        """Names without a new file are removed. `commit` runs once only renames are left to do."""
        for path in [*self.new.iterdir(), self.new]:
            flush(path)
        if self._has_links():
            self._replace_at_once(names, commit)
        else:
            self._replace_in_turn(names, commit)
        flush(self.directory)

    def settle(self) -> None:
        """Leaves plain files, of whichever run the names now show."""
        for path in sorted(self.directory.iterdir()):
            if path.is_symlink() and path.readlink() == WORK / "current" / path.name:
                if path.exists():
                    path.resolve().replace(path)
                else:
                    path.unlink()
        shutil.rmtree(self.directory / WORK, ignore_errors=True)

    def _has_links(self) -> bool:
        """Not on every file system, nor for every user of Windows."""
        work = self.directory / WORK
        try:
            (work / "probe").hardlink_to(next(self.new.iterdir()))
            (work / "old").mkdir()
            (work / "current").symlink_to("old", target_is_directory=True)
            self._link(work / "current", Path("old"))
        except OSError:
            return False
        return True

    def _replace_at_once(self, names: list[str], commit: Callable[[], None]) -> None:
        work = self.directory / WORK
        for name in names:
            if (self.directory / name).exists():
                self._keep(self.directory / name, work / "old" / name)
            self._link(self.directory / name, WORK / "current" / name)
        commit()
        self._link(work / "current", Path("new"))
        flush(work)

    def _replace_in_turn(self, names: list[str], commit: Callable[[], None]) -> None:
        # Windows refuses to replace an open file. Find that out while nothing has changed.
        for name in names:
            if (self.directory / name).exists():
                shutil.copy2(self.directory / name, self.directory / WORK / "copy")
                (self.directory / WORK / "copy").replace(self.directory / name)
        commit()
        for name in names:
            if (self.new / name).exists():
                (self.new / name).replace(self.directory / name)
            else:
                (self.directory / name).unlink(missing_ok=True)

    def _keep(self, path: Path, kept: Path) -> None:
        try:
            kept.hardlink_to(path.resolve())
        except OSError:
            # Linux lets nobody link to another user's file.
            shutil.copy2(path, kept)

    def _link(self, path: Path, target: Path) -> None:
        link = self.directory / WORK / "link"
        link.symlink_to(target, target_is_directory=path.name == "current")
        link.replace(path)


@contextmanager
def switching(directory: Path) -> Iterator[Switch]:
    """One build at a time: a second waits here for the first."""
    directory.mkdir(parents=True, exist_ok=True)
    with FileLock(directory / ".lock"):
        switch = Switch(directory)
        switch.settle()
        try:
            switch.new.mkdir(parents=True)
            yield switch
        finally:
            switch.settle()
