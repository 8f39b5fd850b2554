{{ config(enabled=churn.is_full_search()) }}

select
    passes.search_pass,
    passes.family,
    passes.step = 'tuned' as is_tuned,
    bool_or(passes.is_finalist and passes.repeat_number = 1) as is_finalist,
    count(*) as repeats,
    avg(passes.feature_count) as feature_count,
    avg(passes.fit_seconds) as fit_seconds,
    avg(passes.fold_auc) as fold_auc,
    avg(passes.auc) as validation_auc,
    stddev_samp(passes.auc) as validation_auc_spread,
    avg(passes.f1) as validation_f1,
    avg(passes.accuracy) as validation_accuracy,
    avg(tests.auc) as test_auc,
    stddev_samp(tests.auc) as test_auc_spread,
    avg(tests.f1) as test_f1,
    stddev_samp(tests.f1) as test_f1_spread,
    avg(tests.accuracy) as test_accuracy,
    stddev_samp(tests.accuracy) as test_accuracy_spread,
    max(passes.settings) filter (where passes.repeat_number = 1) as settings
from {{ ref('churn', 'int_churn__passes') }} as passes
left join {{ ref('churn', 'int_churn__search_tests') }} as tests
    on passes.step = 'tuned' and {{ churn.same_candidate('passes', 'tests') }}
where passes.step <> 'trial'
group by passes.search_pass, passes.family, passes.step
