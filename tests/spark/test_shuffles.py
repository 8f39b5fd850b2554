"""What Spark would shuffle if no table were small enough for it to broadcast unasked."""

import re

import pytest


def shuffle_keys(cluster, build, model):
    (compiled,) = build.folder.glob(f"target/compiled/**/int_churn__{model}.sql")
    session = cluster.session.newSession()
    session.conf.set("spark.sql.autoBroadcastJoinThreshold", "-1")
    plan = session.sql(compiled.read_text())._jdf.queryExecution().executedPlan().toString()
    keys = re.findall(r"Exchange hashpartitioning\((.*), \d+\)", plan)
    return {re.sub(r"#\w+", "", key) for key in keys}


def test_a_customers_events_are_already_together(cluster, demo):
    assert shuffle_keys(cluster, demo.spark, "customer_spans") == set()


@pytest.mark.parametrize("model", ["population", "labels", "customer_months"])
def test_the_log_is_not_shuffled_by_date(cluster, demo, model):
    assert "event_date" not in shuffle_keys(cluster, demo.spark, model)
