{{ config(enabled=churn.setting('list_filter') is not none) }}

{% set given = ref('churn', 'base_churn__customers' if churn.is_dated() else 'base_churn__table') %}
{% set live = ref('churn', 'int_churn__live_examples') %}

{# What the condition may name. Where two share a name, the user's own column is meant. #}
{% set columns = {'customer_id': 'scores.customer_id'} %}
{% for owner, kinds in [
    ('customers', churn.column_kinds(given)),
    ('scores', {'churn_probability': 'number', 'customer_value': 'number', 'segment': 'text'}),
    ('activity', {'last_active_date': 'time'}),
    ('live', churn.column_kinds(live)),
] %}
    {% for name, kind in kinds.items()
        if not churn.is_text_copy(name) and not (owner == 'live' and name in churn.reserved_names()) %}
        {% set column = owner ~ '.' ~ churn.quoted(name) %}
        {% for alias in [name, modules.re.sub('[\\s-]+', '_', name)] if alias | lower not in columns %}
            {% do columns.update({
                alias | lower: (churn.caseless(column) if kind == 'text' else column) ~ ' as ' ~ churn.quoted(alias)
            }) %}
        {% endfor %}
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
