{{ config(enabled=churn.is_full_search()) }}

with repeats as (
    select
        count(*) as repeats,
        max(kept_features) filter (where repeat_number = 1) as kept_features,
        avg(full_test_auc) as full_test_auc,
        stddev_samp(full_test_auc) as full_test_auc_spread,
        avg(reduced_test_auc) as reduced_test_auc,
        stddev_samp(reduced_test_auc) as reduced_test_auc_spread
    from {{ ref('churn', 'int_churn__search_repeats') }}
)

select
    repeats.repeats,
    planned.trials,
    first_pass.fold_kind,
    first_pass.training_rows,
    planned.training_rows as available_training_rows,
    first_pass.validation_rows,
    comparison.test_rows,
    first_pass.feature_count as all_features,
    repeats.kept_features,
    shap.top_five_share as top_five_shap_share,
    shap.rank_stability as shap_rank_stability,
    repeats.full_test_auc,
    repeats.full_test_auc_spread,
    repeats.reduced_test_auc,
    repeats.reduced_test_auc_spread,
    comparison.auc_difference,
    comparison.auc_difference_low,
    comparison.auc_difference_high,
    comparison.wilcoxon_p_value
from repeats
cross join {{ ref('churn', 'int_churn__search_plan') }} as planned
cross join {{ ref('churn', 'int_churn__pass_comparison') }} as comparison
inner join {{ ref('churn', 'int_churn__first_pass') }} as first_pass
    on first_pass.repeat_number = 1 and first_pass.is_finalist
inner join {{ ref('churn', 'int_churn__search_methods') }} as shap on shap.method = 'shap'
