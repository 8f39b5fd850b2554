{{ config(enabled=churn.is_full_search()) }}

select
    method,
    feature_count,
    shap_rank_correlation,
    rank_stability,
    top_five_share,
    validation_auc,
    validation_auc_spread,
    test_auc,
    test_auc_spread
from {{ ref('churn', 'int_churn__search_methods') }}
