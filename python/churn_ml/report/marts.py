"""The published database, as the report reads it."""

import json
from functools import cached_property
from typing import Any

from duckdb import DuckDBPyConnection

from churn_ml.queries import rows
from churn_ml.report import wording

Row = dict[str, Any]

SHORTLIST = "shortlist.csv"


class Marts:
    def __init__(self, connection: DuckDBPyConnection, list_file: str = SHORTLIST) -> None:
        self._connection = connection
        self.list_file = list_file
        self._names = {row["name"] for row in self.rows("show tables")}
        (self.run,) = self.rows("from churn_run")
        self.settings: Row = json.loads(self.run["settings"])
        self.currency = self.settings["currency"] and wording.text(self.settings["currency"], 8)
        self.amount, self.money, self.price = (
            wording.in_currency(written, self.currency)
            for written in (wording.amount, wording.money, wording.plain)
        )

    def rows(self, query: str, *parameters: object) -> list[Row]:
        return rows(self._connection, query, *parameters)

    def has(self, mart: str) -> bool:
        """A feature that is off publishes no mart, or an empty one."""
        return mart in self._names and bool(self.rows(f"from {mart} limit 1"))

    @property
    def is_set_aside(self) -> bool:
        """Whether this is a preview, written beside a recorded list."""
        return self.list_file != SHORTLIST

    def reads(self, input_name: str) -> bool:
        return bool(self.rows("from churn_inputs where input_name = ?", input_name))

    def title(self, feature: str) -> str:
        """A feature's name in plain words."""
        return wording.text(self._titles.get(feature, feature), 60)

    @cached_property
    def _titles(self) -> dict[str, str]:
        named = self.rows("select distinct feature, title from churn_feature_importance")
        return {row["feature"]: row["title"] for row in named}

    @cached_property
    def tested(self) -> Row:
        """The champion's metrics on the rows by which the report judges it.

        Those are the representative rows, which have the true churn rate, or else the last test.
        """
        (row,) = self.rows(
            """
            from churn_metrics
            where is_champion and segment = 'all' and split <> 'validation'
            order by roc_auc_low is null, split, snapshot_date desc
            limit 1
            """
        )
        return row

    def on_tested(self, mart: str, where: str = "true", order: str = "all") -> list[Row]:
        return self.rows(
            f"from {mart} where split = ? and snapshot_date is not distinct from ? and ({where}) "
            f"order by {order}",
            self.tested["split"],
            self.tested["snapshot_date"],
        )

    @cached_property
    def comparison(self) -> Row:
        (row,) = self.on_tested("churn_rule_comparison")
        return row

    @cached_property
    def value_check(self) -> Row | None:
        """The test of the forecast values, if there is one and the list uses them."""
        if not self.has("churn_value_check"):
            return None
        checks = self.rows(
            """
            from churn_value_check
            where observed_gap_high is not null
                and exists (from churn_scores where measured_value is not null)
            """
        )
        return checks[0] if checks else None

    @property
    def is_tested_on_sample(self) -> bool:
        """Such rows hold more churners than the customer base does."""
        return self.tested["split"] == "test" and self.settings["population_rate"] is not None


def column(table: list[Row], name: str) -> list[Any]:
    return [row[name] for row in table]
