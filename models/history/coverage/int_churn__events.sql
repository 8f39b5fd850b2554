{{ config(enabled=churn.has_events(), materialized='churn_light_view') }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
)

select * from {{ ref('churn', 'stg_churn__events') }}
where
    event_date >= (select coverage.first_date from coverage)
    and known_date < (select coverage.as_of_date from coverage)
