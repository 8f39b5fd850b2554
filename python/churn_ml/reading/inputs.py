"""The inputs that users can set, and the roles that their columns play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from duckdb import DuckDBPyRelation

from churn_ml.errors import ChurnError


class Kind(Enum):
    """How a column is read."""

    ID = auto()
    TIME = auto()
    NUMBER = auto()
    TEXT = auto()
    LABEL = auto()
    SPLIT = auto()
    INFERRED = auto()


ROLE_KINDS = {
    "customer_id": Kind.ID,
    "event_id": Kind.ID,
    "subscription_id": Kind.ID,
    "event_at": Kind.TIME,
    "recorded_at": Kind.TIME,
    "signed_up_at": Kind.TIME,
    "valid_from": Kind.TIME,
    "valid_to": Kind.TIME,
    "started_at": Kind.TIME,
    "ended_at": Kind.TIME,
    "notice_at": Kind.TIME,
    "amount": Kind.NUMBER,
    "measures": Kind.NUMBER,
    "dimensions": Kind.TEXT,
    "monthly_amount": Kind.NUMBER,
    "term_months": Kind.NUMBER,
    "value": Kind.NUMBER,
    "revenue": Kind.NUMBER,
    "arm": Kind.TEXT,
    "event_type": Kind.TEXT,
    "plan": Kind.TEXT,
    "end_reason": Kind.TEXT,
    "churned": Kind.LABEL,
    "retained": Kind.LABEL,
    "split": Kind.SPLIT,
}


LIST_ROLES = ("measures", "dimensions")
"""The roles that any number of columns play, each under its own name."""

EVENT_TABLE = "event_table"
ROW_NUMBER = "churn_row_number"
OTHER_CELLS = "churn_other_cells"
IS_DELETED = "dbt_is_deleted"
SEGMENT = "churn_segment"


@dataclass(frozen=True)
class Roles:
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    keeps_other_columns: bool = False
    digests_other_columns: bool = False
    """Whether the other columns become one, `OTHER_CELLS`, which only tells rows from copies."""
    reserved: tuple[str, ...] = ()
    """Columns that the build sets beside the input's own, which must not take their names."""

    @property
    def all(self) -> tuple[str, ...]:
        return self.required + self.optional


INPUT_ROLES = {
    "churn_events": Roles(
        ("customer_id", "event_at"),
        ("amount", "event_type", "event_id", "recorded_at", *LIST_ROLES),
        reserved=(
            *(EVENT_TABLE, "event_date", "known_date"),
            *("is_activity", "is_closing", "snapshot_date"),
        ),
    ),
    "churn_customers": Roles(
        ("customer_id",),
        ("signed_up_at", "valid_from", "valid_to", "value"),
        keeps_other_columns=True,
    ),
    "churn_subscriptions": Roles(
        ("customer_id", "started_at", "ended_at"),
        ("subscription_id", "plan", "monthly_amount", "term_months", "notice_at", "end_reason"),
        digests_other_columns=True,
    ),
    "churn_table": Roles(
        ("churned",),
        ("customer_id", "split", "value", "arm"),
        keeps_other_columns=True,
        reserved=(ROW_NUMBER,),
    ),
    "churn_do_not_contact": Roles(("customer_id",)),
    "churn_experiment": Roles(("arm", "retained"), ("customer_id", "value", "revenue")),
}


@dataclass(frozen=True)
class DatabaseTable:
    """What `database('schema.table')` names."""

    name: str


@dataclass(frozen=True)
class TextCopy:
    """A column that a setting wants as it was written, whatever else it is read as."""

    setting: str
    source_name: str
    output_name: str


@dataclass(frozen=True)
class Input:
    """One input var, with the settings that say how to read it."""

    var: str
    source: str | DatabaseTable | DuckDBPyRelation | None
    """A path or glob, a table, a relation on the session, or None where the var is not set."""
    columns: Mapping[str, Any] = field(default_factory=dict)
    """`<var>_columns`: role to column name. A role mapped to None is switched off."""
    format: Mapping[str, Any] = field(default_factory=dict)
    """`<var>_format`: the settings that settle an ambiguous file."""
    timezone: str = "UTC"
    positive_label: Any = None
    text_copies: Sequence[TextCopy] = ()
    table: str | None = None
    """Which of the var's named tables this is, if it has any."""

    @property
    def name(self) -> str:
        return f"{self.var}.{self.table}" if self.table else self.var

    @property
    def roles(self) -> Roles:
        return INPUT_ROLES[self.var]

    @property
    def is_opt_out(self) -> bool:
        return self.var == "churn_do_not_contact"

    @property
    def keeps_ids_as_written(self) -> bool:
        return self.format.get("ids") == "as_written"

    def error(self, message: str) -> ChurnError:
        return ChurnError(f"{self.name}: {message}")

    def option_name(self, option: str) -> str:
        """What messages call its `columns` or its `format`."""
        return f"{self.name}.{option}" if self.table else f"{self.var}_{option}"

    def hint(self, option: str, key: str, value: str) -> str:
        """The var to set, as it is typed in YAML."""
        entry = f"{{{key}: {value}}}"
        if self.table:
            return f"`{option}: {entry}` for {self.table} in {self.var}"
        return f"`{self.var}_{option}: {entry}`"

    def format_hint(self, key: str, *values: str) -> str:
        return " or ".join(self.hint("format", key, value) for value in values)
