{{ config(enabled=churn.is_full_search()) }}

select
    repeat_number,
    feature_count,
    family,
    auc as validation_auc,
    auc_gap,
    auc_gap_error,
    is_chosen
from {{ ref('churn', 'int_churn__selections') }}
where method = 'shap'
