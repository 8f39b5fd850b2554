{{ config(enabled=churn.is_dated()) }}

{% set history = ref('churn', 'int_churn__customer_spans' if churn.has_events() else 'int_churn__subscriptions') %}

with candidates as (
    select customer_id from {{ ref('churn', 'int_churn__cohort') }}
    group by customer_id
    order by md5(customer_id)
    limit 1000
),

sized as (
    select
        candidates.customer_id,
        {{ 'coalesce(sum(history.row_count), 1)' if churn.has_events() else 'count(*)' }} as row_count
    from candidates
    left join {{ history }} as history
        on candidates.customer_id = history.customer_id
    group by candidates.customer_id
)

select customer_id from sized
window in_turn as (order by row_count > 10000, md5(customer_id))
qualify sum(row_count) over in_turn <= 100000 or row_number() over in_turn <= 10
