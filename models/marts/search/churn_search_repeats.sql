{{ config(enabled=churn.is_full_search()) }}

select
    repeat_number,
    full_family,
    reduced_family,
    kept_features,
    full_test_auc,
    reduced_test_auc,
    auc_difference
from {{ ref('churn', 'int_churn__search_repeats') }}
