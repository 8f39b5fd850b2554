"""Scores each backtest date with models fitted on what was known then."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from churn_ml.log import log
from churn_ml.modeling.backtest import replay
from churn_ml.modeling.rows import in_split
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, json_column, ordered_rows, records, table

SCHEMA = pa.schema(
    {
        "snapshot_date": pa.date32(),
        "customer_id": pa.string(),
        "churned": pa.bool_(),
        "contender": pa.string(),
        "churn_probability": pa.float64(),
        "model_name": pa.string(),
        "fitted_rows": pa.int64(),
        "last_fitted_date": pa.date32(),
    }
)
# What is constant or empty is for each replay's own training rows to say.
CANDIDATES = "dropped_because is null or dropped_because in ('constant', 'empty')"


@returns(SCHEMA)
def backtest(
    settings: Relation, catalog: Relation, calendar: Relation, backtest_rows: Relation
) -> pa.Table:
    given = json_column(settings, "settings")
    least_of_each_class = json_column(settings, "least_of_each_class")
    candidates = sorted(row["feature"] for row in records(catalog, CANDIDATES))
    dates = sorted(row["backtest_date"] for row in records(calendar, "split = 'test'"))
    if len(dates) < given["backtest_snapshots"]:
        log.info(
            f"Warning: the history allows {len(dates)} of the {given['backtest_snapshots']} "
            "dates that churn_backtest_snapshots asks for."
        )

    def scores() -> Iterator[pd.DataFrame]:
        for day in dates:
            log.info(f"Backtesting {day}")
            rows = ordered_rows(backtest_rows, f"replay_variant = date '{day}'")
            replayed = replay(rows, candidates, given["population_rate"], least_of_each_class)
            if not replayed:
                log.info(f"Warning: skipped {day}, when there was too little to learn from.")
                continue
            tested = in_split(rows, "test")
            for contender, model in {"champion": replayed.champion, "rule": replayed.rule}.items():
                yield tested[["snapshot_date", "customer_id", "churned"]].assign(
                    contender=contender,
                    churn_probability=model.probabilities(tested)["churn_probability"],
                    model_name=replayed.champion_name,
                    fitted_rows=len(replayed.fitted),
                    last_fitted_date=replayed.fitted["snapshot_date"].max(),
                )

    return table(scores(), SCHEMA)
