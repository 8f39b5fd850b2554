{% set inputs = [] %}
{% if churn.has_events() %}
    {% for table in churn.event_tables() or [none] %}
        {% do inputs.append(('events', 'event_at', table)) %}
    {% endfor %}
{% endif %}
{% if churn.has_subscriptions() %}
    {% do inputs.append(('subscriptions', 'started_at', none)) %}
{% endif %}
{% if churn.has_input('churn_customers') or churn.is_demo() %}
    {% do inputs.append(('customers', none, none)) %}
{% endif %}
{% if not churn.is_dated() %}
    {% do inputs.append(('table', none, none)) %}
{% endif %}

with counted as (
    {% for name, date_role, table in inputs %}
        {% set in_table = 'where event_table = ' ~ churn.text(table) if table %}
        {% set base = ref('churn', 'base_churn__' ~ name) %}
        {% set lacks_id = 'customer_id is null' if 'customer_id' in churn.column_kinds(base) else 'false' %}
        select
            'churn_{{ name }}{{ "." ~ table if table }}' as input_name,
            count(*) as rows_read,
            count(*) filter (where {{ lacks_id }}) as rows_without_id,
            count(*) filter (
                where not {{ lacks_id }} and {% if date_role %}{{ date_role }} is null{% else %}false{% endif %}
            ) as rows_without_date,
            (select count(*) from {{ ref('churn', 'stg_churn__' ~ name) }} {{ in_table }}) as rows_kept
        from {{ base }} {{ in_table }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    *,
    rows_read - rows_without_id - rows_without_date - rows_kept as duplicate_rows
from counted
