"""Each leak is planted in a copy of the project, and must fail the build at its own gate."""

from hashlib import md5
from typing import NamedTuple

import pytest

from support.builds import copy_project, dbt
from support.logs import AS_OF, event_log, saved

ACTIVITY = "models/features/int_churn__activity_features.sql"
LAST_FEATURE = "recency_days + gap_last_days as second_recency_days"

RARE_LEAK = """
{% macro default__churn_custom_features(events, population) %}
    select p.customer_id, p.snapshot_date, count(*) as visits
    from {{ population }} as p
    join {{ events }} as e
        on p.customer_id = e.customer_id
        and (e.known_date < p.cutoff_date or p.customer_id = 'UNSAMPLED')
    group by all
{% endmacro %}
"""


class Leak(NamedTuple):
    file: str
    honest: str
    leaky: str
    gate: str
    named: str


def leaky_feature(name, query):
    leaky = f"({query}) as {name}, {LAST_FEATURE}"
    return Leak(ACTIVITY, LAST_FEATURE, leaky, "feature_replay", f"The feature {name} leaks")


OWN_EVENTS = "from events as e where e.customer_id = totals.customer_id"
LEAKS = {
    "an inclusive boundary": Leak(
        ACTIVITY,
        "{{ churn.is_known_at('days.event_date', 'population') }}",
        "days.event_date <= population.snapshot_date",
        "feature_replay",
        "The feature recency_days leaks",
    ),
    "a window into the future": leaky_feature(
        "nearby_events", f"select count(*) {OWN_EVENTS} and abs(event_date - snapshot_date) < 7"
    ),
    "an all-time total": leaky_feature("lifetime_spend", f"select sum(amount) {OWN_EVENTS}"),
    "a mean over all customers and dates": leaky_feature(
        "relative_spend", "select spend_30 / avg(amount) from events"
    ),
    "the last event ever": leaky_feature(
        "days_since_last", f"select snapshot_date - max(event_date) {OWN_EVENTS}"
    ),
    "the gap to the next event": Leak(
        ACTIVITY, "lag(event_date)", "lead(event_date)", "feature_replay", "gap_max_days leaks"
    ),
    "an event that was recorded late": Leak(
        ACTIVITY, "events.known_date", "events.event_date", "feature_replay", "spend_30 leaks"
    ),
    "a feature added behind the replay's back": Leak(
        "models/examples/churn_examples.sql",
        " from splits  -- noqa",
        ", churned::int + random() as risk_hint from splits  -- noqa",
        "feature_replay",
        "The feature risk_hint",
    ),
    "a feature that reads a table directly": Leak(
        ACTIVITY,
        LAST_FEATURE,
        "(select count(*) from {{ ref('churn', 'stg_churn__events') }} as e"
        f" where e.customer_id = totals.customer_id) as all_events, {LAST_FEATURE}",
        "outside_reads",
        "reads stg_churn__events directly",
    ),
    "a population defined by the future": Leak(
        "models/history/snapshots/int_churn__population.sql",
        "where (events.is_activity or events.is_closing)",
        "where events.customer_id in (select customer_id from events"
        " group by customer_id having count(*) > 3)",
        "population_replay",
        "leaks the future",
    ),
    "a label that reads the past": Leak(
        "macros/time/windows.sql",
        "churn.numbers(0,",
        "churn.numbers(-7,",
        "label_replay",
        "reads outside its window",
    ),
    "overlapping splits": Leak(
        "models/history/coverage/int_churn__default_snapshots.sql",
        "usable.label_final_date <= later.snapshot_date",
        "usable.snapshot_date + 7 <= later.snapshot_date",
        "split_overlap",
        "are not final by the test snapshot",
    ),
    "a label from an unfinished window": Leak(
        "models/history/snapshots/int_churn__calendar.sql",
        "<= coverage.as_of_date as is_label_final",
        "is not null as is_label_final",
        "unfinished_labels",
        "its window is unfinished",
    ),
    "the label among the features": Leak(
        "models/examples/churn_examples.sql",
        " from splits  -- noqa",
        ", churned as is_churned from splits  -- noqa",
        "label_columns",
        "is_churned is named like the label",
    ),
}


# Leaks that the log tells apart by name share a build. The rest could hide behind each other.
TOGETHER = [
    [
        *("a window into the future", "an all-time total", "a mean over all customers and dates"),
        *("the last event ever", "the gap to the next event", "a label that reads the past"),
        *("a feature that reads a table directly", "overlapping splits"),
        *("a feature added behind the replay's back", "the label among the features"),
    ],
    ["an inclusive boundary", "a label from an unfinished window"],
    ["an event that was recorded late"],
    ["a population defined by the future"],
]


def planted(names, folder):
    project = copy_project(folder / "project")
    for leak in map(LEAKS.get, names):
        source = (project / leak.file).read_text()
        assert source.count(leak.honest) == 1
        (project / leak.file).write_text(source.replace(leak.honest, leak.leaky))
    return project


def build_with(names, folder, *arguments):
    events = event_log(customers=200)
    if "an event that was recorded late" in names:
        events["recorded_at"] = events["event_at"]
    settings = {"churn_events": saved(events, folder / "events.parquet"), "churn_as_of": AS_OF}
    return dbt(folder, settings, *arguments, project=planted(names, folder))


@pytest.mark.parametrize("name", LEAKS)
def test_a_leak_stops_the_build(name, shared_build):
    ((number, names),) = [one for one in enumerate(TOGETHER) if name in one[1]]
    build = shared_build(f"leaks_{number}", lambda folder: build_with(names, folder))

    assert LEAKS[name].gate in build.failed_gates, build.log
    assert LEAKS[name].named in build.log
    assert build.statuses["int_churn__models"] == "skipped"
    assert not build.output.exists()


def test_dbt_run_skips_the_tests_and_still_refuses_to_train(tmp_path):
    build = build_with(["an all-time total"], tmp_path, "run")

    assert build.failed == {f"int_churn__{fit}models" for fit in ("", "revenue_", "effect_")}
    assert "Refusing to train" in build.log
    assert not build.output.exists()


def test_a_custom_feature_is_replayed_on_those_outside_the_sample(tmp_path):
    events = event_log(customers=3000)
    active = events[events["event_at"] > "2024-03-01"].groupby("customer_id").size()
    unsampled = max(active[active > 5].index, key=lambda id: md5(id.encode()).hexdigest())
    project = copy_project(tmp_path / "project")
    (project / "macros" / "own.sql").write_text(RARE_LEAK.replace("UNSAMPLED", unsampled))
    settings = {"churn_events": saved(events, tmp_path / "events.parquet"), "churn_as_of": AS_OF}
    build = dbt(tmp_path, settings, project=project)

    assert build.failed_gates == {"custom_replay"}
    assert "The feature visits leaks the future" in build.log
