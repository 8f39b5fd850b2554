import pandas as pd
import pytest

from support import oracle
from support.logs import AS_OF, event_log


def test_each_horizon_has_the_oracles_churn_and_return_rates(events_build):
    events = event_log()
    last_seen = events.groupby("customer_id")["event_at"].max()
    guide = events_build.marts("from churn_horizon_guide")

    assert guide["horizon_days"].tolist() == [7, 14, 30, 60]
    for row in guide.itertuples():
        churned = oracle.examples(events, row.snapshot_date, AS_OF, horizon=row.horizon_days)[
            "churned"
        ]
        returned = last_seen[churned.index[churned]] >= pd.Timestamp(row.snapshot_date)
        assert (row.customers, row.churn_rate, row.returned_share) == pytest.approx(
            (len(churned), churned.mean(), returned.mean())
        )
