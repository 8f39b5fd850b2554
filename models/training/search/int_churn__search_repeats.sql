{{ config(enabled=churn.is_full_search()) }}

with finalists as (
    select
        passes.repeat_number,
        passes.search_pass,
        passes.family,
        passes.feature_count,
        tests.auc
    from {{ ref('churn', 'int_churn__passes') }} as passes
    inner join {{ ref('churn', 'int_churn__search_tests') }} as tests on {{ churn.same_candidate('passes', 'tests') }}
    where passes.is_finalist
)

select
    on_all.repeat_number,
    on_all.family as full_family,
    on_kept.family as reduced_family,
    on_kept.feature_count as kept_features,
    on_all.auc as full_test_auc,
    on_kept.auc as reduced_test_auc,
    on_kept.auc - on_all.auc as auc_difference
from finalists as on_all
inner join finalists as on_kept on on_all.repeat_number = on_kept.repeat_number
where on_all.search_pass = 1 and on_kept.search_pass = 2
