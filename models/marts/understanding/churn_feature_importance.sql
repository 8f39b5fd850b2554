with importances as (
    select
        'shap' as method,
        feature,
        round(avg(abs(contribution)), 12) as importance,
        cast(null as double) as spread
    from {{ ref('churn', 'int_churn__contributions') }}
    group by feature
    union all
    select
        method,
        feature,
        importance,
        spread
    from {{ ref('churn', 'int_churn__importances') }}
    {% if churn.is_full_search() %}
        union all
        select
            method,
            feature,
            avg(importance) as importance,
            stddev_samp(importance) as spread
        from {{ ref('churn', 'int_churn__rankings') }}
        where method = 'rfe'
        group by method, feature
    {% endif %}
)

select
    importances.method,
    catalog.label as feature,
    catalog.theme,
    importances.importance,
    importances.spread as importance_spread,
    row_number() over (partition by importances.method order by importances.importance desc, catalog.label asc)
        as importance_rank,
    catalog.title
from importances
inner join {{ ref('churn', 'int_churn__feature_catalog') }} as catalog on importances.feature = catalog.feature
