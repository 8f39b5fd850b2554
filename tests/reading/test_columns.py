import pytest

from churn_ml.errors import ChurnError
from churn_ml.reading import Input, read_input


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
    assert result == {"churned": [True]}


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
