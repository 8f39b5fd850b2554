"""Seeded synthetic inputs of any size. They end on AS_OF."""

from pathlib import Path

import duckdb

AS_OF = "2025-01-01"
DAYS = 900

PRELUDE = f"""
    create macro draw(a, b, c) as (hash(a, b, c) % 999983 + 1) / 999984;
    create macro moment(age) as timestamp '{AS_OF}' - to_seconds((86400 * age + 1)::bigint);
"""


def save(query: str, path: Path) -> str:
    """The file's suffix picks the format."""
    with duckdb.connect() as connection:
        connection.execute(PRELUDE)
        if path.suffix == ".xlsx":
            connection.sql(query).df().to_excel(path, index=False)
        else:
            connection.execute(f"copy ({query}) to '{path}'")
    return str(path)


def customers(count: int) -> str:
    return f"""
        select
            n,
            {DAYS} * draw(n, 0, 1) as first_age,
            least(first_age, -500 * ln(draw(n, 0, 2))) as lifetime,
            0.02 + 0.8 * power(draw(n, 0, 3), 3) as daily_rate
        from range({count}) as numbers (n)
    """


def events(count: int, types: int = 0, heaviest_share: float = 0) -> str:
    """About 60 events a customer. Customer 0 can take a share of everyone's."""
    event_type = f", 'type ' || floor({types} * power(draw(n, k, 6), 2))::int as event_type"
    return f"""
        select
            'u' || case when draw(n, k, 7) < {heaviest_share} then 0 else n end as customer_id,
            moment(first_age - lifetime * draw(n, k, 4)) as event_at,
            round(2 + 80 * power(draw(n, k, 5), 2), 2) as amount
            {event_type if types else ""}
        from (
            select *, unnest(range((lifetime * daily_rate)::int + 1)) as k from ({customers(count)})
        )
        order by event_at
    """


def subscriptions(count: int) -> str:
    """Monthly billing rows."""
    return f"""
        select
            'u' || n as customer_id,
            moment(first_age - 30 * k) as started_at,
            moment(first_age - 30 * k - 30) as ended_at,
            case when lifetime > 400 * draw(n, 0, 8) then 'pro' else 'basic' end as plan,
            case plan when 'pro' then 30 else 10 end as monthly_amount
        from (select *, unnest(range(ceil(lifetime / 30)::int)) as k from ({customers(count)}))
    """


def table(count: int, width: int = 30) -> str:
    """A fifth of the columns are categories, and the first four say something."""
    columns = [
        f"'level ' || floor(6 * draw(n, {number}, 9))::int as column_{number}"
        if number % 5 == 4
        else f"round(-ln(draw(n, {number}, 9)), 3) as column_{number}"
        for number in range(width)
    ]
    return f"""
        select
            'u' || n as customer_id,
            {", ".join(columns)},
            draw(n, 0, 10) < 1 / (1 + exp(1 + column_0 - column_1 + column_2 * column_3)) as churned
        from range({count}) as numbers (n)
    """
