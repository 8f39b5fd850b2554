"""Dimensions, and the named tables of churn_events."""

import pytest

from churn_ml.errors import ChurnError
from churn_ml.reading import Input, empty_input, read_input
from churn_ml.reading.named_tables import refuse_shared_names, united

ORDERS = "customer_id,event_at,Units,sku\n1,2024-01-05,2,007\n1,2024-01-06,3, \n"
TICKETS = "who,event_at,event_type\n2,01/02/2024,bug\n2,02/02/2024,\n"
COLUMNS = {"measures": ["units"], "dimensions": ["sku"]}


def test_a_dimension_stays_text(read, save):
    assert read(save(ORDERS), columns=COLUMNS)["sku"] == ["007", None]


def test_tables_keep_their_own_columns_and_format(session, save):
    inputs = [
        Input("churn_events", save(ORDERS), COLUMNS, table="orders"),
        Input(
            "churn_events",
            save(TICKETS),
            {"customer_id": "who"},
            {"date_order": "day_first"},
            table="tickets",
        ),
    ]
    rows = united([read_input(session, input) for input in inputs]).order("event_at").df()

    assert list(rows["event_at"].dt.month) == [1, 1, 2, 2]
    assert list(rows["event_table"]) == ["orders", "orders", "tickets", "tickets"]
    assert list(rows["event_type"]) == ["orders", "orders", "bug", "tickets"]
    assert list(rows["orders_Units"].fillna(0)) == [2, 3, 0, 0]
    assert list(rows["orders_sku"].notna()) == [True, False, False, False]


def test_an_empty_run_has_a_tables_columns(session):
    empty = empty_input(session, Input("churn_events", "unread.csv", COLUMNS, table="orders"))
    types = dict(zip(empty.columns, (type.id for type in empty.types), strict=True))

    assert types.items() >= {("orders_units", "double"), ("orders_sku", "varchar")}
    assert "event_table" in types


@pytest.mark.parametrize(
    ("columns", "remedy"),
    [
        ({}, "Set `columns: {customer_id: <column>}` for tickets in churn_events"),
        ({"customer_id": "who"}, "`format: {date_order: day_first}` for tickets in churn_events"),
        ({"dimensions": "who"}, "churn_events.tickets.columns: dimensions must be a list"),
    ],
)
def test_an_error_names_the_table_and_its_own_setting(read, save, columns, remedy):
    with pytest.raises(ChurnError, match=r"^churn_events\.tickets") as error:
        read(save(TICKETS), columns=columns, table="tickets")

    assert remedy in str(error.value)


def test_two_tables_may_not_give_one_column_name():
    shared = ["customer_id", "event_table", "orders_web_units"]
    with pytest.raises(ChurnError, match=r"orders and orders_web .* called orders_web_units"):
        refuse_shared_names({"orders": shared, "orders_web": shared})
