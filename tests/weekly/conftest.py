import pandas as pd
import pytest


@pytest.fixture(scope="session")
def recorded_outcomes(campaign):
    """Every recorded score whose window has closed, labelled from the raw log."""
    events = pd.read_parquet(campaign.settings["churn_events"])
    weeks = []
    for day in ("2024-01-01", "2024-01-08"):
        scores = pd.read_parquet(campaign.last.folder / "record" / f"{day}.parquet")
        age = events["event_at"] - pd.Timestamp(day)
        stayed = events.loc[age.dt.days.between(0, 13), "customer_id"]
        weeks.append(scores.assign(churned=~scores["customer_id"].isin(stayed)))
    return pd.concat(weeks, ignore_index=True)
