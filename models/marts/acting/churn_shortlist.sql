{# A contract names every column, and these are the user's to choose. #}
{{ config(contract={'enforced': not churn.setting('list_columns')}) }}

{% set taken = model.columns | list %}

select
    shortlist.customer_id,
    {% for name in churn.setting('list_columns') %}
        customers.churn_listed_{{ loop.index }} as {{ churn.quoted(churn.unused_name(name | trim, taken)) }},
    {% endfor %}
    shortlist.snapshot_date,
    shortlist.priority,
    shortlist.churn_probability,
    shortlist.customer_value,
    shortlist.break_even_probability,
    shortlist.expected_profit,
    shortlist.arm,
    shortlist.reason_1,
    shortlist.reason_2,
    shortlist.reason_3,
    shortlist.renewal_date,
    shortlist.last_active_date,
    shortlist.segment,
    shortlist.offer,
    shortlist.expected_cost
from {{ ref('churn', 'int_churn__shortlist') }} as shortlist
{% if churn.setting('list_columns') %}
    left join {{ churn.current_customers() }} as customers on shortlist.customer_id = customers.customer_id
{% endif %}
