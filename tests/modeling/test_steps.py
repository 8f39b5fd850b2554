"""What the steps read from their parents and hand on, without dbt."""

import json

import duckdb
import pandas as pd
import pytest

from churn_ml.steps.backtest import backtest
from churn_ml.steps.training import train
from support.rows import FEATURES, model_rows

DAY = pd.Timestamp("2024-01-01")
ROWS = model_rows(1000).assign(
    recency_days=lambda rows: rows["noise"].abs(),
    snapshot_date=DAY,
    replay_variant=DAY,
    is_fitted=True,
    is_scored=False,
)


@pytest.fixture(scope="module")
def session():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture(scope="module")
def catalog(session):
    names = pd.DataFrame({"feature": [*FEATURES, "recency_days"]})
    return session.from_df(names).select(
        "feature, feature as label, feature as name, feature as theme, '{}' as wording, "
        "null::text as dropped_because"
    )


def settings(session, **least_of_each_class):
    given = {"population_rate": None, "backtest_snapshots": 1}
    columns = {"settings": given, "least_of_each_class": least_of_each_class}
    return session.from_df(pd.DataFrame([{name: json.dumps(one) for name, one in columns.items()}]))


@pytest.fixture(scope="module")
def models(session, catalog):
    nothing = session.sql("select 'error' as severity where false")
    trained = train(settings(session), nothing, catalog, session.from_df(ROWS), nothing)
    return session.from_arrow(trained)


def test_only_the_simple_rule_names_a_feature(models):
    assert dict(models.select("model_name, rule_feature").fetchall()) == {
        "blend": None,
        "lightgbm": None,
        "logistic": None,
        "one_column": "Months Active",
        "recency": None,
    }


@pytest.mark.parametrize(("more_than_there_are", "scored_rows"), [(0, 2 * 200), (1, 0)])
def test_the_settings_say_when_a_backtest_date_has_too_little(
    session, catalog, more_than_there_are, scored_rows
):
    churners = int(ROWS.query("split == 'test'")["churned"].sum())
    given = settings(session, train=10, validation=2, test=churners + more_than_there_are)
    calendar = session.sql(f"select date '{DAY:%F}' as backtest_date, 'test' as split")

    assert len(backtest(given, catalog, calendar, session.from_df(ROWS))) == scored_rows
