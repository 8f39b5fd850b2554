{{ config(enabled=churn.is_full_search()) }}

select
    repeat_number,
    search_pass,
    family,
    trial_number,
    is_pruned,
    folds_fitted,
    fold_auc,
    max(case when not is_pruned then fold_auc end)
        over (partition by repeat_number, search_pass, family order by trial_number) as best_fold_auc,
    fit_seconds,
    settings
from {{ ref('churn', 'int_churn__passes') }}
where step = 'trial'
