"""database('schema.table') as an input."""

from datetime import datetime

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from adbc_driver_postgresql import dbapi

from churn_ml.errors import ChurnError
from churn_ml.reading import DatabaseTable, Input, read_input
from support.builds import dbt
from support.logs import labelled_table, saved
from support.postgres import PASSWORD, Server, unused_port

UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
LONG_LOG = """
    select n as customer_id, now() as event_at, repeat('x', 1000) as event_type
    from generate_series(1, 60000) as n
"""


def read(source, var="churn_events", **settings):
    with duckdb.connect() as session:
        session.execute("set timezone = 'Asia/Kolkata'")
        return read_input(session, Input(var, source, **settings)).to_arrow_table()


@pytest.fixture
def view(server, schema):
    """A view of the query, as an input's source."""

    def view(query):
        server.run(f"create view {schema}.v as {query}; grant select on {schema}.v to churn")
        return DatabaseTable(f"{schema}.v")

    return view


@pytest.mark.parametrize(
    ("id", "text"),
    [
        (f"'{UUID}'::uuid", UUID),
        (
            "123456789012345678901234567890123456789012",
            "123456789012345678901234567890123456789012",
        ),
        ("17850::numeric(10, 2)", "17850"),
        ("9007199254740993::bigint", "9007199254740993"),
        ("'007'::char(8)", "007"),
        ("' Zoë 東京 '::text", "Zoë 東京"),
        ("'10.0.0.1'::inet", "10.0.0.1"),
    ],
)
def test_ids_arrive_intact(view, id, text):
    rows = read(view(f"select {id} as customer_id"), "churn_do_not_contact")
    assert rows["customer_id"].to_pylist() == [text]


def test_a_named_table_brings_its_dimensions_as_text(view):
    source = view("select 1 as customer_id, now() as event_at, 7::numeric(5, 2) as store")
    (row,) = read(source, columns={"dimensions": ["store"]}, table="orders").to_pylist()

    assert (row["event_table"], row["orders_store"]) == ("orders", "7")


def test_numerics_and_times_arrive_intact(server, schema, view):
    server.run(f"""
        create domain {schema}.price as numeric(12, 3);
        create domain {schema}.fee as {schema}.price;
        create type {schema}.plan as enum ('pro')
    """)
    source = view(f"""
        select 1 as customer_id, start::timestamptz as started_at, finish::date as ended_at,
            fee::{schema}.fee as monthly_amount, 'pro'::{schema}.plan as plan
        from (values
            ('2024-03-10 02:30:00.123456+00', 'infinity', '1.234'),
            ('2024-07-01 12:00+09', '9999-12-31', 'NaN')
        ) as given (start, finish, fee)
    """)
    rows = read(source, "churn_subscriptions", timezone="America/New_York").to_pydict()

    assert rows["started_at"] == [
        datetime(2024, 3, 9, 21, 30, 0, 123456),
        datetime(2024, 6, 30, 23),
    ]
    assert rows["ended_at"] == [None, datetime(9999, 12, 31)]
    assert rows["monthly_amount"] == [1.234, None]
    assert rows["plan"] == ["pro", "pro"]


def test_types_that_files_lack_are_read_as_numbers_or_text(view):
    source = view("""
        select 1 as customer_id, 1234.5::money as paid, '{"a": 1}'::jsonb as extra,
            array[1, 2] as tags, interval '2 days' as wait, true as is_new
    """)
    [row] = read(source, "churn_customers").to_pylist()
    assert list(row.values()) == ["1", 1234.5, '{"a": 1}', "{1,2}", "2 days", "true"]


def test_a_table_is_typed_as_its_file_is(server, schema, view, tmp_path):
    table = labelled_table(200).assign(
        joined="31/01/2024", price="1.234,50 €", code="007", blank=" "
    )
    server.load(schema, "t", pa.Table.from_pandas(table))
    from_file = read(saved(table, tmp_path / "t.parquet"), "churn_table")

    assert read(view(f"select * from {schema}.t"), "churn_table") == from_file
    assert from_file["price"][0].as_py() == 1234.5


def test_names_are_quoted_and_only_the_columns_in_use_are_asked_for(server):
    table = '"Odd. Sales"."Order ""Lines""\'; \\ --"'
    server.run(f"""
        create schema "Odd. Sales";
        create table {table} as
        select 'a' as "Who ""is"" it?", 'b' as "select", 'c' as "SELECT", now() as event_at,
            1 as card;
        grant usage on schema "Odd. Sales" to churn;
        grant select ("Who ""is"" it?", "SELECT", event_at) on {table} to churn
    """)
    columns = {"customer_id": 'Who "is" it?', "event_type": "SELECT"}
    [row] = read(DatabaseTable(table), columns=columns).to_pylist()
    assert (row["customer_id"], row["event_type"]) == ("a", "c")

    with pytest.raises(ChurnError, match=r"permission denied for table Order.*Grant the privilege"):
        read(DatabaseTable(table), columns=columns | {"amount": "card"})


def test_an_unquoted_name_is_folded_and_an_empty_table_has_its_columns(view):
    source = view("select 1 as customer_id where false")
    rows = read(DatabaseTable(f"postgres.{source.name.upper()}"), "churn_do_not_contact")
    assert rows.to_pydict() == {"customer_id": []}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sales.nothing", r"sales\.nothing for churn_events: relation .* does not exist\. Check"),
        ("sales.orders; drop table sales.orders", "Check the name|Put that right"),
        ("orders", r"Write database\('schema\.table'\)"),
        ('sales."orders', r"Write database\('schema\.table'\)"),
        ("pg_catalog.pg_class", "has no column 'customer_id'"),
    ],
)
def test_a_wrong_name_is_explained(name, message):
    with pytest.raises(ChurnError, match=message):
        read(DatabaseTable(name))


def test_a_bad_value_is_named(view):
    with pytest.raises(ChurnError, match=r"holds 'soon' in row 1 of schema_\d+\.v"):
        read(view("select 1 as customer_id, 'soon'::text as event_at"))


def test_many_batches_arrive_whole(view):
    ids = read(view(LONG_LOG))["customer_id"]
    assert ids.to_pylist() == [str(n) for n in range(1, 60001)]


def test_a_dropped_connection_is_not_a_short_table(view):
    fatal = "case when n = 50000 then pg_terminate_backend(pg_backend_pid()) else true end"
    with pytest.raises(ChurnError, match=r"Cannot read .*connection was lost"):
        read(view(f"{LONG_LOG} where {fatal}"))


def test_text_of_another_encoding_arrives_intact(server, monkeypatch):
    server.run("create database latin encoding 'LATIN1' template template0")
    latin = f"{server.url(database='latin')}?client_encoding=UTF8"
    with dbapi.connect(latin, autocommit=True) as connection, connection.cursor() as cursor:
        cursor.executescript("create table people as select 'Zoë'::text as customer_id")
    monkeypatch.setenv("CHURN_DATABASE_URL", f"{server.url(database='latin')}?sslmode=disable")
    rows = read(DatabaseTable("public.people"), "churn_do_not_contact")
    assert rows["customer_id"].to_pylist() == ["Zoë"]


def test_a_failure_to_connect_is_explained_without_the_password(server, monkeypatch):
    for url, message in {
        server.url("nobody"): "authentication failed.*Check the login",
        server.url(database="nothing"): 'database "nothing" does not exist. Check',
        Server(unused_port()).url(): "refused.*that the server is up",
        f"{server.url()}?nonsense=1": "nonsense",
    }.items():
        monkeypatch.setenv("CHURN_DATABASE_URL", url)
        with pytest.raises(ChurnError, match=f"Cannot connect to the database.*{message}") as error:
            read(DatabaseTable("sales.orders"))
        assert PASSWORD[:4] not in str(error.value)


def test_online_retail_gives_the_list_that_its_file_gives(server, schema, public_data, tmp_path):
    path = public_data / "online_retail" / "invoices.parquet"
    server.load(schema, "loaded", pq.read_table(path))
    # With the types that a shop would use, and in another order.
    server.run(f"""
        create table {schema}.invoices as
        select customer_id::numeric, event_at at time zone 'UTC' as event_at, amount::numeric
        from {schema}.loaded order by random();
        grant select on {schema}.invoices to churn
    """)
    settings = {"churn_active_days": 90, "churn_horizon_days": 60, "churn_as_of": "2011-12-09"}
    from_file = dbt(tmp_path / "file", settings | {"churn_events": path}).check()
    from_database = dbt(
        tmp_path / "database",
        settings | {"churn_events": f"database('{schema}.invoices')"},
        CHURN_DATABASE_URL=server.url("churn"),
    ).check()

    lists = [pd.read_csv(it.output / "shortlist.csv") for it in (from_file, from_database)]
    assert len(lists[0]) > 100
    pd.testing.assert_frame_equal(*lists)
