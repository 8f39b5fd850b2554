from datetime import datetime

import pytest

from churn_ml.errors import ChurnError

DAY = datetime(2024, 1, 31)
EVENING = datetime(2024, 1, 31, 21, 5)
HALF_SECOND_LATER = datetime(2024, 1, 31, 21, 5, 0, 500_000)
NEW_YORK = "America/New_York"

LOCAL = {
    DAY: [
        *("2024-01-31", "2024/1/31", "20240131", "20240131.0", "45322", "31.01.2024", "31/1/24"),
        *("31 Jan 2024", "31-JAN-24", "31JAN2024", "Wednesday, January 31st, 2024"),
    ],
    EVENING: [
        *("2024-01-31 21:05:00", "2024-01-31T21:05", "20240131210500", "202401312105"),
        *("31/01/2024 21:05", "Jan 31, 2024 9:05 PM", "2024-01-31 9:05:00pm", "45322.8784722"),
        "2024-01-31 9:05\u202fPM",
    ],
    HALF_SECOND_LATER: ["2024-01-31 21:05:00.5", "31.01.2024 21:05:00,500000001"],
    datetime(2024, 8, 1, 0, 30): ["1st August 2024 12:30 AM"],
    None: ["", " ", "NA", "NaT", "null", "0000-00-00"],
}
INSTANTS = [
    *("2024-01-31T21:05:00Z", "2024-01-31 21:05:00+00", "2024-01-31 21:05:00 UTC"),
    *("2024-01-31T16:05:00-05:00", "2024-02-01 02:35:00.000 +0530", "2024-01-31 17:35-03:30"),
    *("2024-01-31 16:05-05", "Wed, 31 Jan 2024 21:05:00 GMT", "31/01/2024 10:05 PM GMT+1"),
    *("1706735100", "1706735100.0", "1706735100000", "1706735100000000", "1706735100000000000"),
]


@pytest.mark.parametrize("expected", LOCAL)
def test_a_time_without_an_offset_is_already_local(read_cells, expected):
    cells = LOCAL[expected]
    assert read_cells("event_at", cells, timezone=NEW_YORK) == [expected] * len(cells)


@pytest.mark.parametrize(("zone", "hour"), [("UTC", 21), (NEW_YORK, 16)])
@pytest.mark.parametrize("cells", [INSTANTS, INSTANTS[:1]], ids=["all forms", "plain"])
def test_an_instant_moves_to_the_zone(read_cells, cells, zone, hour):
    assert read_cells("event_at", cells, timezone=zone) == [EVENING.replace(hour=hour)] * len(cells)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("timestamptz '2024-02-01 02:05:00+00'", EVENING),
        ("timestamptz_ns '2024-02-01 02:05:00+00'", EVENING),
        ("timestamp_ns '2024-01-31 21:05:00'", EVENING),
        ("date '2024-01-31'", DAY),
        ("'01/31/2024'", DAY),
        ("20240131", DAY),
        ("1706753100.5::double", HALF_SECOND_LATER),
        ("timestamp 'infinity'", None),
        ("null", None),
    ],
)
def test_a_typed_time(read, session, value, expected):
    model = session.sql(f"select 1 as customer_id, {value} as event_at")
    assert read(model, timezone=NEW_YORK)["event_at"] == [expected]


def test_a_zoned_time_in_utc_owes_nothing_to_the_session(read, session):
    model = session.sql("""
        select 1 as customer_id,
            unnest(['2024-01-31 22:05:00.5+01', 'infinity']::timestamptz[]) as event_at
    """)

    assert read(model)["event_at"] == [HALF_SECOND_LATER, None]


def test_zero_among_epoch_times_is_1970(read_cells):
    assert read_cells("event_at", ["0", "1706735100"]) == [datetime(1970, 1, 1), EVENING]


@pytest.mark.parametrize(
    ("cells", "settings", "first"),
    [
        (["01/02/2024", "13/02/2024"], {}, datetime(2024, 2, 1)),
        (["01/02/2024", "2/13/2024"], {}, datetime(2024, 1, 2)),
        (["01.02.2024"], {}, datetime(2024, 2, 1)),
        (["01/02/24"], {"date_order": "day_first"}, datetime(2024, 2, 1)),
        (["01/02/24"], {"date_order": "month_first"}, datetime(2024, 1, 2)),
        (["01/02/24"], {"date_order": "year_first"}, datetime(2001, 2, 24)),
    ],
)
def test_the_order_comes_from_the_values_or_the_setting(read_cells, cells, settings, first):
    assert read_cells("event_at", cells, format=settings)[0] == first


def test_another_column_can_settle_the_order(read, save):
    path = save("customer_id,started_at,ended_at\n1,01/02/2024,01/31/2025\n")
    assert read(path, "churn_subscriptions")["started_at"] == [datetime(2024, 1, 2)]


@pytest.mark.parametrize(
    "cells",
    [
        ["01/02/2024"],
        ["13/01/2024", "01/13/2024"],
        ["24/01/30", "24/01/31"],
        ["02-01-24 03:04:05  "],
    ],
)
def test_an_open_order_names_the_setting(read_cells, cells):
    with pytest.raises(ChurnError, match=r"row 2 .*churn_events_format: {date_order: day_first}"):
        read_cells("event_at", cells)


@pytest.mark.parametrize(
    "cell", ["2024-02-30", "soon", "2024", "0", "1.70674E+12", "2024-01-31 21:05 EST", "20241301"]
)
def test_a_bad_time_is_named(read_cells, cell):
    with pytest.raises(ChurnError) as error:
        read_cells("event_at", ["2024-01-01", cell])
    assert f"churn_events: column 'event_at' holds '{cell}' in row 3 of" in str(error.value)
