{{ config(enabled=churn.is_full_search()) }}

-- Tied features share their mean rank, as Spearman's correlation asks.
with rankings as (
    select
        *,
        avg(importance_rank) over (partition by repeat_number, method, importance) as shared_rank
    from {{ ref('churn', 'int_churn__rankings') }}
),

-- Each ranking against SHAP's of the same repeat, and against its own method's in later repeats.
correlations as (
    select
        one.method,
        one.repeat_number = other.repeat_number as is_with_shap,
        covar_pop(one.shared_rank, other.shared_rank)
        / nullif(stddev_pop(one.shared_rank) * stddev_pop(other.shared_rank), 0) as correlation
    from rankings as one
    inner join rankings as other on one.feature = other.feature
    where
        (one.repeat_number = other.repeat_number and other.method = 'shap')
        or (one.repeat_number < other.repeat_number and one.method = other.method)
    group by one.method, one.repeat_number, other.repeat_number
),

agreement as (
    select
        method,
        avg(correlation) filter (where is_with_shap) as shap_rank_correlation,
        avg(correlation) filter (where not is_with_shap) as rank_stability
    from correlations
    group by method
),

concentration as (
    select
        repeat_number,
        method,
        sum(greatest(importance, 0)) filter (where importance_rank <= 5)
        / nullif(sum(greatest(importance, 0)), 0) as top_five_share
    from rankings
    where method <> 'rfe'
    group by repeat_number, method
)

select
    selections.method,
    avg(selections.feature_count) as feature_count,
    agreement.shap_rank_correlation,
    agreement.rank_stability,
    avg(concentration.top_five_share) as top_five_share,
    avg(selections.auc) as validation_auc,
    stddev_samp(selections.auc) as validation_auc_spread,
    avg(tests.auc) as test_auc,
    stddev_samp(tests.auc) as test_auc_spread
from {{ ref('churn', 'int_churn__selections') }} as selections
inner join {{ ref('churn', 'int_churn__search_tests') }} as tests on {{ churn.same_candidate('selections', 'tests') }}
inner join agreement on selections.method = agreement.method
left join concentration
    on selections.repeat_number = concentration.repeat_number and selections.method = concentration.method
where selections.is_chosen
group by selections.method, agreement.shap_rank_correlation, agreement.rank_stability
