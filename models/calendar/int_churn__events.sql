-- The events that this run may see: no strays, and nothing from the as-of date on.
{{ config(enabled=churn.has_events(), materialized='view') }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
)

select * from {{ ref('churn', 'stg_churn__events') }}
where
    event_date >= (select coverage.first_date from coverage)
    and known_date < (select coverage.as_of_date from coverage)
