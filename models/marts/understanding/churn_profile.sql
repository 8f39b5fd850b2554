with catalog as (
    select * from {{ ref('churn', 'int_churn__feature_catalog') }}
),

training_rows as (
    select distinct churned{{ churn.more_columns(churn.example_features()) }}
    from {{ ref('churn', 'churn_examples') }}
    where split = 'train'
),

kept as (
    select distinct feature from {{ ref('churn', 'int_churn__contributions') }}
),

duplicates as (
    select
        count(*) as training_rows,
        count(*) - (select count(*) from training_rows) as duplicate_rows
    from {{ ref('churn', 'churn_examples') }}
    where split = 'train'
)

select
    catalog.label as feature,
    case when catalog.origin = 'given date' then 'date' else catalog.kind end as feature_type,
    coalesce(catalog.dropped_because, case when kept.feature is null then 'not among the leading features' end)
        as dropped_because,
    profile.missing_share,
    profile.skew,
    profile.churn_auc,
    correlates.label as strongest_correlate,
    profile.correlation,
    duplicates.training_rows,
    duplicates.duplicate_rows
from catalog
cross join duplicates
left join {{ ref('churn', 'int_churn__column_profile') }} as profile on catalog.feature = profile.feature
left join catalog as correlates on profile.correlate = correlates.feature
left join kept on catalog.feature = kept.feature
