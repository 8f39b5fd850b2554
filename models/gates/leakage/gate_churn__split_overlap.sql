{{ config(enabled=churn.is_dated()) }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

snapshots as (
    select
        split,
        snapshot_date
    from {{ ref('churn', 'churn_examples') }}
    union
    select
        split,
        snapshot_date
    from {{ ref('churn', 'int_churn__calendar') }}
),

splits as (
    select
        split,
        min(snapshot_date) as first_date,
        max(snapshot_date) as last_date,
        case split when 'train' then 1 when 'validation' then 2 when 'test' then 3 end as position
    from snapshots
    group by split
),

limits as (
    select
        earlier.split,
        earlier.last_date,
        later.split as next_split,
        later.first_date as next_date,
        {{ churn.latest_snapshot_final_by('later.first_date') }} as latest_allowed
    from splits as earlier
    inner join splits as later on earlier.position + 1 = later.position
    cross join coverage
)

select
    'error' as severity,
    split as subject,
    'The labels of the ' || split || ' snapshot ' || last_date || ' are not final by the ' || next_split
    || ' snapshot ' || next_date || ', so they leak into it. In churn_snapshots, the latest ' || split
    || ' date allowed is ' || latest_allowed || '.' as message
from limits
where last_date > latest_allowed
