"""A bad setting fails while dbt parses the project, and is named."""

import pytest

from support.builds import dbt


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"churn_horizon_days": "a month"}, "churn_horizon_days must be a whole number at least 1"),
        ({"churn_save_rate": 30}, "churn_save_rate must be a number at least 0 and at most 1"),
        (
            {"churn_offers": [{"name": "a", "discount": 10}]},
            "discount of a in churn_offers must be",
        ),
        ({"churn_offers": [{"name": "a", "cost": 1}]}, "Each key in churn_offers must be one of"),
        ({"churn_offers": [{"name": "a"}, {"name": "A"}]}, "must be unlike the others"),
        ({"churn_as_of": "2024-02-30"}, "churn_as_of must be a date"),
        ({"churn_timezone": "New York"}, "churn_timezone must be a time zone"),
        ({"churn_snapshots": {"train": ["2024-01-01"]}}, "churn_snapshots must be {train:"),
        ({"churn_horizon": 30}, "churn_horizon is not a setting"),
        (
            {"do_not_contact": "a.csv"},
            "do_not_contact is not a setting. Write churn_do_not_contact",
        ),
        ({"churn_closures": ["Christmas"]}, "churn_closures must be a list of ranges"),
        ({"churn_table": "a.csv", "churn_events": "b.csv"}, "churn_events does not go with"),
        ({"churn_events": {"source": "a.csv"}}, "must be one source, or named tables such as"),
        ({"churn_events": {"a": {"path": "a.csv"}}}, "A key of churn_events.a must be source,"),
        ({"churn_events": {"a": {"source": "a.csv", "passive": True}}}, "Every table of churn_"),
        ({"churn_events": "database(sales.orders)"}, "must be written like database('schema."),
    ],
)
def test_a_bad_setting_fails_before_any_work(settings, message, tmp_path):
    build = dbt(tmp_path, settings)

    assert not build.succeeded
    assert message in build.log
    assert not build.statuses
