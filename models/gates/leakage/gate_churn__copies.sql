{{ config(enabled=not churn.is_dated()) }}

{# Rows that agree in this many columns agree in the rest. #}
{% set compared = (churn.fetch(ref('churn', 'int_churn__feature_catalog'), 'feature', 'dropped_because is null')
    | map(attribute='feature') | sort)[:60] %}

with alike as (
    select
        count(*) as row_count,
        count(*) filter (where churned) as churners,
        count(*) filter (where not churned) as stayers,
        count(distinct split) > 1 as is_across_splits,
        min(customer_id) as first_id,
        max(customer_id) as last_id
    from {{ ref('churn', 'churn_examples') }}
    where churned is not null
    group by churned is null {{ churn.more_columns(compared) }}
),

overall as (
    select
        sum(churners) as churners,
        sum(stayers) as stayers,
        sum(churners) / sum(row_count) as churn_rate
    from alike
),

-- Customers who are alike by chance often differ in their label. Copies never do.
repeats as (
    select
        count(*) filter (where least(alike.churners, alike.stayers) > 0) as mixed,
        sum(1 - power(overall.churn_rate, alike.row_count) - power(1 - overall.churn_rate, alike.row_count))
            as mixed_by_chance,
        sum(greatest(alike.churners - 1, 0)) / nullif(max(overall.churners), 0) as churner_share,
        sum(greatest(alike.stayers - 1, 0)) / nullif(max(overall.stayers), 0) as stayer_share,
        coalesce(sum(alike.row_count) filter (where alike.is_across_splits), 0)
        / max(overall.churners + overall.stayers) as across_share,
        min(alike.first_id || ' and ' || alike.last_id) as example
    from alike
    cross join overall
    -- A common row, such as one of all zeros, is a kind of customer.
    where alike.row_count between 2 and greatest(10, 0.005 * (overall.churners + overall.stayers))
)

select
    'error' as severity,
    'churn_table' as subject,
    cast(round(100 * churner_share) as integer) || '% of the churners in churn_table and '
    || cast(round(100 * stayer_share) as integer) || '% of those who stayed are copies of another row, such as '
    || example || '. Copies flatter the test and distort the probabilities. Supply each customer once: the classes'
    || ' need no balancing.' as message
from repeats
where
    mixed_by_chance >= 20
    and mixed < 0.1 * mixed_by_chance
    and (abs(churner_share - stayer_share) >= 0.2 or across_share >= 0.15)
