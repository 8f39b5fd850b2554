{{ config(enabled=churn.is_full_search()) }}

with rankings as (
    select
        rankings.*,
        rankings.importance_rank <= selections.feature_count as is_selected
    from {{ ref('churn', 'int_churn__rankings') }} as rankings
    inner join {{ ref('churn', 'int_churn__selections') }} as selections
        on
            rankings.repeat_number = selections.repeat_number
            and rankings.method = selections.method
            and selections.is_chosen
)

select
    rankings.method,
    catalog.label as feature,
    avg(rankings.importance) as importance,
    stddev_samp(rankings.importance) as importance_spread,
    row_number() over (
        partition by rankings.method
        order by avg(rankings.importance) desc, avg(rankings.importance_rank) asc, catalog.label asc
    ) as importance_rank,
    bool_or(rankings.is_selected and rankings.repeat_number = 1) as is_selected,
    count(*) filter (where rankings.is_selected) / count(*) as selected_share
from rankings
inner join {{ ref('churn', 'int_churn__feature_catalog') }} as catalog on rankings.feature = catalog.feature
group by rankings.method, rankings.feature, catalog.label
