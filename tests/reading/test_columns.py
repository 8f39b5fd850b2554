from datetime import datetime

import pytest

from churn_ml.errors import ChurnError
from churn_ml.reading import Input, empty_input, read_input


@pytest.mark.parametrize(
    ("var", "expected"),
    [
        ("churn_events", {"customer_id": "VARCHAR", "event_at": "TIMESTAMP"}),
        ("churn_experiment", {"arm": "VARCHAR", "retained": "BOOLEAN"}),
    ],
)
def test_an_unset_input_is_empty_and_typed(session, var, expected):
    relation = read_input(session, Input(var, None))
    assert dict(zip(relation.columns, map(str, relation.types), strict=True)) == expected
    assert relation.fetchall() == []


def test_events_keep_only_roles_and_measures(read, save):
    path = save("note,Items,User,event_at,amount,event_type\nx,2,a,2024-01-01,bad,view\n")
    result = read(path, columns={"customer_id": " user", "amount": None, "measures": ["items"]})
    assert list(result) == ["customer_id", "event_at", "event_type", "Items"]
    assert result["Items"] == [2]


def test_other_columns_never_take_a_name_twice(read, save):
    path = save(',user,Customer_ID,churned,value,a,A,a_2, it\'s "x" ,\n0,u,c,1,2,3,4,5,6,\n')
    assert read(path, "churn_table", columns={"customer_id": "user", "value": None}) == {
        "churned": [True],
        "customer_id": ["u"],
        "column_1": [0],
        "Customer_ID_2": ["c"],
        "value_2": [2],
        "a": [3],
        "A_3": [4],
        "a_2": [5],
        'it\'s "x"': [6],
    }


def test_a_mapped_column_does_not_also_play_its_namesake(read, save):
    result = read(save("value\n1\n"), "churn_table", columns={"churned": "value"})
    assert result == {"churned": [True], "churn_row_number": [1]}


def test_a_dbt_snapshot_needs_no_mapping(read, session):
    snapshot = session.sql("""
        select 1 as customer_id, 'pro' as plan, 'x' as dbt_scd_id, now() as dbt_updated_at,
            now() as dbt_valid_from, null::timestamp as dbt_valid_to, 'False' as dbt_is_deleted
    """)
    assert list(read(snapshot, "churn_customers")) == [
        *("customer_id", "valid_from", "valid_to", "plan")
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, r"no column 'event_at'.*'customer_id', 'day'.*churn_events_columns: {event_at"),
        ({"columns": {"when": "day"}}, "no role 'when'.*event_at.*'customer_id', 'day'"),
        ({"columns": {"event_at": "x"}}, "2 columns .* could be 'x'"),
        ({"columns": {"event_at": None}}, "event_at is required"),
        ({"columns": {"event_at": ["day"]}}, "must be one column name"),
        ({"columns": {"measures": "day"}}, "must be a list"),
        ({"columns": "day"}, "must map roles"),
        ({"format": {"delimiter": ";"}}, "churn_events_format has no key 'delimiter'"),
        ({"format": {"date_order": "dmy"}}, "date_order must be day_first"),
        ({"format": {"encoding": "zip"}}, "encoding must be"),
        ({"timezone": "Mars/It's"}, "churn_timezone"),
    ],
)
def test_a_wrong_setting_is_named(read, save, settings, message):
    with pytest.raises(ChurnError, match=message):
        read(save("customer_id,day,x,x\n1,2024-01-01,1,1\n"), **settings)


def test_too_many_columns_are_refused(read, save):
    with pytest.raises(ChurnError, match="2,001 columns, and the limit is 2,000"):
        read(save("churned" + ",x" * 2_000), "churn_table")


@pytest.mark.parametrize(
    "name", ["event_date", "Known_Date", "is_activity", "is_closing", "snapshot_date"]
)
def test_a_measure_never_takes_the_name_of_one_of_ours(read, save, name):
    path = save(f"customer_id,event_at,{name}\n1,2024-01-01,5\n")
    result = read(path, columns={"measures": [name]})
    assert list(result) == ["customer_id", "event_at", f"{name}_2"]


@pytest.mark.parametrize(
    ("var", "columns", "expected"),
    [
        ("churn_table", {"customer_id": None, "split": None}, "churned value arm churn_row_number"),
        (
            "churn_subscriptions",
            {"term_months": None, "notice_at": None},
            "customer_id started_at ended_at subscription_id plan monthly_amount end_reason",
        ),
        (
            "churn_events",
            {"amount": "total", "event_id": None, "measures": ["items"]},
            "customer_id event_at amount event_type recorded_at items",
        ),
    ],
)
def test_an_empty_input_has_the_types_of_a_real_one(session, save, var, columns, expected):
    empty = empty_input(session, Input(var, "never/opened.csv", columns))
    assert (empty.columns, empty.fetchall()) == (expected.split(), [])

    header = (
        expected.removesuffix(" churn_row_number")
        .replace("amount event", "total event")
        .replace(" ", ",")
    )
    real = read_input(session, Input(var, save(header), columns))
    assert list(map(str, empty.types)) == list(map(str, real.types))


def test_a_deleted_row_of_a_snapshot_ends_the_attributes(read, save):
    path = save(
        "customer_id,plan,value,dbt_valid_from,dbt_valid_to,DBT_IS_DELETED\n"
        "1,pro,9,2024-01-01,2024-02-01,False\n1,pro,9,2024-02-01,,True\n2,base,5,2024-01-01,,\n"
    )
    january, february = datetime(2024, 1, 1), datetime(2024, 2, 1)
    assert read(path, "churn_customers") == {
        "customer_id": ["1", "1", "2"],
        "valid_from": [january, february, january],
        "valid_to": [february, None, None],
        "value": [9, None, 5],
        "plan": ["pro", None, "base"],
    }
