{{ config(enabled=churn.setting('list_filter') is not none) }}

{% set given = ref('churn', 'base_churn__customers' if churn.is_dated() else 'base_churn__table') %}
{% set live = ref('churn', 'int_churn__live_examples') %}

{# What the condition may name. Where two share a name, the user's own column is meant. #}
{% set columns = {'customer_id': 'scores.customer_id'} %}
{% for owner, names in [
    ('customers', churn.column_kinds(given)),
    ('scores', ['churn_probability', 'customer_value', 'segment']),
    ('activity', ['last_active_date']),
    ('live', churn.column_kinds(live) | reject('in', churn.reserved_names())),
] %}
    {% for name in names if name | lower not in columns and not churn.is_text_copy(name) %}
        {% do columns.update({name | lower: owner ~ '.' ~ churn.quoted(name)}) %}
    {% endfor %}
{% endfor %}

with described as (
    select {{ columns.values() | join(', ') }}
    from {{ ref('churn', 'int_churn__priced_scores') }} as scores
    inner join {{ live }} as live on scores.customer_id = live.customer_id
    left join {{ churn.current_customers() }} as customers on scores.customer_id = customers.customer_id
    left join {{ churn.last_active_dates() }} as activity on scores.customer_id = activity.customer_id
    where scores.split = 'live'
)

select customer_id from described
where (
    /* churn_list_filter: */ {{ churn.setting('list_filter') }}
)
