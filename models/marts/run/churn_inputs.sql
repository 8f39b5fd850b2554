select
    input_name,
    rows_read,
    rows_kept,
    rows_without_id,
    rows_without_date,
    duplicate_rows,
    cast(null as bigint) as ids_matched,
    cast(null as bigint) as ids_matched_loosely
from {{ ref('churn', 'int_churn__row_counts') }}

{% if churn.has_input('churn_do_not_contact') %}
    union all
    select
        'churn_do_not_contact' as input_name,
        cast(coalesce(sum(row_count), 0) as bigint) as rows_read,
        count(customer_id) as rows_kept,
        cast(coalesce(sum(row_count) filter (where customer_id is null), 0) as bigint) as rows_without_id,
        0 as rows_without_date,
        cast(coalesce(sum(row_count - 1) filter (where customer_id is not null), 0) as bigint) as duplicate_rows,
        count(*) filter (where is_match) as ids_matched,
        count(*) filter (where is_match and not is_exact_match) as ids_matched_loosely
    from {{ ref('churn', 'int_churn__opt_outs') }}
{% endif %}
