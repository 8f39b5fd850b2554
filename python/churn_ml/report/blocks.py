"""What a page is made of. Everything here is plain text, which the template escapes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import ClassVar, Literal

from markupsafe import Markup

from churn_ml.report import wording
from churn_ml.report.marts import Row

Tone = Literal["neutral", "good", "caution", "bad"]


@dataclass(frozen=True)
class Answer:
    """One of the questions on the first screen."""

    id: str
    question: str
    answer: str
    details: list[str]
    tone: Tone = "neutral"


@dataclass(frozen=True)
class Column:
    heading: str
    name: str
    format: wording.Format = wording.text
    kind: Literal["number", "text", "list", "bar", "status"] = "number"
    # Small print beside the value.
    aside: Callable[[Row], str] = lambda row: ""
    # A bar that fills its cell stands for at least this.
    full_bar: float = 0
    statuses: Mapping[object, tuple[Tone, str]] = field(default_factory=dict)


def with_interval(heading: str, name: str, format: wording.Format) -> Column:
    return Column(heading, name, format, aside=lambda row: wording.interval(row, name, format))


def label(heading: str, name: str, format: wording.Format = wording.text) -> Column:
    return Column(heading, name, format, "text")


def filled(columns: Sequence[Column], rows: list[Row]) -> list[Column]:
    return [one for one in columns if any(row[one.name] is not None for row in rows)]


@dataclass(frozen=True)
class Table:
    kind: ClassVar = "table"

    id: str
    title: str
    note: str
    rows: list[Row]
    columns: Sequence[Column]
    is_wide: bool = True
    is_marked: Callable[[Row], bool] = lambda row: False
    search_data: Row | None = None
    """Where given, scripts add a search of these rows, of which the table holds the first."""

    @property
    def filled_columns(self) -> list[Column]:
        return filled(self.columns, self.rows)

    @property
    def stacks(self) -> bool:
        """Whether it is too wide for a phone, where each row then becomes a small card."""
        columns = self.filled_columns
        return self.is_wide and (len(columns) > 3 or any(one.kind == "list" for one in columns))

    def bar(self, column: Column, row: Row) -> tuple[float, float]:
        """Where a row's bar starts and how long it is, in percent of the cell."""
        values = [0.0, column.full_bar, *(other[column.name] or 0.0 for other in self.rows)]
        scale = 100 / (max(values) - min(values) or 1)
        value = row[column.name] or 0.0
        return (min(value, 0) - min(values)) * scale, abs(value) * scale


@dataclass(frozen=True)
class Key:
    """An entry in a chart's legend."""

    label: str
    colour: str
    shape: Literal["line", "dashed", "block", "dot"]


@dataclass(frozen=True)
class Chart:
    kind: ClassVar = "chart"
    is_wide: ClassVar = False

    id: str
    title: str
    note: str
    svg: Markup
    legend: list[Key]
    tips: list[tuple[float, float, str]]
    """Each point's place in the drawing, and what to say when it is pointed at."""


@dataclass(frozen=True)
class Flow:
    kind: ClassVar = "flow"
    is_wide: ClassVar = True

    id: str
    title: str
    note: str
    steps: dict[str, list[str]]


@dataclass(frozen=True)
class Prose:
    """Short lists of sentences, side by side under their headings."""

    kind: ClassVar = "prose"
    is_wide: ClassVar = True

    id: str
    title: str
    note: str
    lists: dict[str, list[str]]


@dataclass(frozen=True)
class Calculator:
    """A form that makes the list again at other settings. It shows only where scripts run."""

    kind: ClassVar = "calculator"
    is_wide: ClassVar = True

    id: str
    title: str
    note: str
    data: Row


Block = Table | Chart | Flow | Prose | Calculator


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    lead: str
    blocks: list[Block]

    @property
    def rows(self) -> list[list[Block]]:
        """The blocks with data, in pairs. A wide one has a row to itself."""
        shown = [block for block in self.blocks if not isinstance(block, Table) or block.rows]
        rows: list[list[Block]] = []
        for is_wide, run in groupby(shown, lambda block: block.is_wide):
            blocks, size = list(run), 1 if is_wide else 2
            rows += [blocks[start : start + size] for start in range(0, len(blocks), size)]
        return rows
