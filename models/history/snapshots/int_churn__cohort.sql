{{ config(enabled=churn.is_dated()) }}

with population as (
    select * from {{ ref('churn', 'int_churn__population') }}
),

calendar as (
    select * from {{ ref('churn', 'int_churn__calendar') }}
),

labels as (
    select * from {{ ref('churn', 'int_churn__labels') }}
),

labelled as (
    select
        population.*,
        calendar.split,
        labels.churned,
        md5(population.customer_id || ' ' || population.snapshot_date) as sort_key
    from population
    inner join calendar on population.snapshot_date = calendar.snapshot_date
    left join labels
        on population.customer_id = labels.customer_id and population.snapshot_date = labels.snapshot_date
),

sampled as (
    {{ churn.with_fitted_sample('labelled') }}
)

select * from sampled
where is_fitted or split in ('test', 'live')
