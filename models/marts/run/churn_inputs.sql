select
    input_name,
    rows_read,
    rows_kept,
    rows_without_id,
    rows_without_date,
    duplicate_rows
from {{ ref('churn', 'int_churn__row_counts') }}
