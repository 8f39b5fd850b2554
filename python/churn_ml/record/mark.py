"""What an output folder remembers of the record."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

# Marks a folder whose shortlist.csv is the real list. It stays when a CRM takes that file away.
MARK = ".recorded"


@dataclass(frozen=True)
class Mark:
    """The last recorded build that published to a folder. An empty file says only that one did."""

    date: str | None = None
    target: str | None = None
    record_dir: str | None = None
    database_schema: str | None = None

    @classmethod
    def of(cls, directory: Path) -> Self | None:
        path = directory / MARK
        return cls(**json.loads(path.read_bytes() or "{}")) if path.exists() else None

    def write(self, directory: Path) -> None:
        (directory / MARK).write_text(json.dumps(asdict(self)), encoding="utf-8")
