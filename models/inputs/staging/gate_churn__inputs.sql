with row_counts as (
    select * from {{ ref('churn', 'int_churn__row_counts') }}
)

select
    'note' as severity,
    input_name as subject,
    input_name || ': read ' || rows_read || ' rows and skipped ' || (rows_read - rows_kept) || ' ('
    || rows_without_id || ' without a customer id, ' || rows_without_date || ' without a date, '
    || duplicate_rows || ' duplicates).' as message
from row_counts
where rows_kept < rows_read

union all
select
    'error' as severity,
    input_name as subject,
    input_name || ' has no usable rows among the ' || rows_read || ' read. Check the path and '
    || input_name || case when input_name like '%.%' then '.' else '_' end || 'columns.' as message
from row_counts
where rows_kept = 0

{% if churn.is_dated() %}
    {% set customers = ref('churn', 'stg_churn__customers') %}
    {% set customer_columns = churn.column_kinds(ref('churn', 'base_churn__customers')) %}

    union all
    select
        'error' as severity,
        'churn_customers' as subject,
        'churn_customers has overlapping rows for ' || count(distinct customer_id) || ' customers, such as '
        || min(customer_id) || '. Give one row per customer, or valid_from and valid_to ranges that do not overlap.'
            as message
    from (
        select customer_id from {{ customers }}
        window in_order as (partition by customer_id order by valid_from nulls first, valid_to nulls last)
        qualify
            row_number() over in_order > 1
            and (
                -- Where no row has an end, each lasts until the next begins.
                {% if 'valid_to' in customer_columns %}
                    coalesce(valid_from < lag(valid_to) over in_order, true)
                {% else %}
                    valid_from is not distinct from lag(valid_from) over in_order
                {% endif %}
            )
    ) as overlapping
    having count(*) > 0

    {% if 'valid_to' in customer_columns and 'valid_from' not in customer_columns %}
        union all
        select
            'error' as severity,
            'churn_customers' as subject,
            'churn_customers has valid_to but no valid_from. Name it in churn_customers_columns.' as message
    {% endif %}

    {% if churn.has_input('churn_customers') %}
        {% set history = ref('churn', 'stg_churn__' ~ ('subscriptions' if churn.has_subscriptions() else 'events')) %}
        union all
        select
            'error' as severity,
            'churn_customers' as subject,
            'No customer_id in churn_customers, such as ' || min(customers.customer_id) || ', occurs in the history.'
            || ' Write the ids the same way in both inputs: 007 is not 7.' as message
        from {{ customers }} as customers
        where
            not exists (
                select 1
                from {{ history }} as history
                inner join {{ customers }} as known on history.customer_id = known.customer_id
            )
        having count(*) > 0
    {% endif %}
{% else %}
    union all
    select
        'error' as severity,
        'churn_table' as subject,
        'churn_table has differing rows for ' || count(*) || ' customers, such as ' || min(customer_id)
        || ', who could then be in two splits. Give one row per customer.' as message
    from (
        select customer_id from {{ ref('churn', 'stg_churn__table') }}
        group by customer_id
        having count(*) > 1
    ) as repeated
    having count(*) > 0
{% endif %}
