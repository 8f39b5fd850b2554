{{ config(enabled=churn.is_dated()) }}

with labelled_snapshots as (
    select snapshot_date from {{ ref('churn', 'churn_examples') }}
    where churned is not null
    union
    select snapshot_date from {{ ref('churn', 'int_churn__calendar') }}
    where split <> 'live'
),

coverage as (
    select
        coverage.as_of_date,
        {{ churn.latest_snapshot_final_by('coverage.as_of_date') }} as latest_allowed
    from {{ ref('churn', 'int_churn__coverage') }} as coverage
)

select
    'error' as severity,
    cast(labelled_snapshots.snapshot_date as string) as subject,
    'Nobody can have a label at ' || labelled_snapshots.snapshot_date || ': its window is unfinished, as the data'
    || ' is complete only before ' || coverage.as_of_date || '. In churn_snapshots, the latest date allowed is '
    || coverage.latest_allowed || '.' as message
from labelled_snapshots
inner join coverage on labelled_snapshots.snapshot_date > coverage.latest_allowed
