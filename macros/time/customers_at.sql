{# Each customer's row as it stood at the snapshot: at most one, with `is_current` false once it has expired. #}
{% macro customers_at(customers, population) %}
    select
        population.snapshot_date as as_of_snapshot_date,
        customers.*,
        {{ churn.is_known_at('customers.signed_up_at', 'population') }} as is_signed_up,
        coalesce(not {{ churn.is_known_at('customers.valid_to', 'population') }}, true) as is_current_row
    from {{ population }} as population
    inner join {{ customers }} as customers
        on population.customer_id = customers.customer_id
        and coalesce({{ churn.is_known_at('customers.valid_from', 'population') }}, true)
    qualify row_number() over (
        partition by population.customer_id, population.snapshot_date
        order by customers.valid_from desc nulls last, customers.valid_to desc nulls first
    ) = 1
{% endmacro %}
