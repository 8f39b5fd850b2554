import pandas as pd
import pytest

from support.builds import dbt
from support.logs import saved


@pytest.mark.parametrize(
    ("zone", "machine_zone", "day"),
    [
        ("UTC", "America/Los_Angeles", "2024-03-01"),
        ("America/New_York", "Asia/Tokyo", "2024-02-29"),
    ],
)
def test_an_event_falls_on_its_day_in_churn_timezone(zone, machine_zone, day, tmp_path):
    events = pd.DataFrame({"customer_id": ["X"], "event_at": ["2024-02-29T23:30:00-05:00"]})
    settings = {"churn_events": saved(events, tmp_path / "events.csv"), "churn_timezone": zone}
    build = dbt(
        tmp_path, settings, "run", "--select", "+stg_churn__events", TZ=machine_zone
    ).check()

    assert build.warehouse("from stg_churn__events")["event_date"].tolist() == [pd.Timestamp(day)]
