with screened as (
    select * from {{ ref('churn', 'int_churn__feature_catalog') }}
    where
        origin in ('given', 'given date')
        and user_choice is null
        -- A file sorted by label makes its row numbers look like a leak, but no model will see them.
        and coalesce(dropped_because, '') not in ('a row number', 'an id')
),

given_values as (
    select
        *,
        sum(churners) over (partition by feature) / sum(churners + stayers) over (partition by feature) as base_rate,
        sum(churners) over (partition by feature, value_text) - churners as other_half_churners,
        sum(stayers) over (partition by feature, value_text) - stayers as other_half_stayers
    from {{ ref('churn', 'int_churn__given_values') }}
    where feature in (select screened.feature from screened)
),

ways as (
    {{ churn.text_rows(
        ['way', 'wording'],
        [['missing', 'just by being missing'], ['high', 'alone'], ['low', 'alone'], ['category', 'alone']]
    ) }}
),

-- Each way in which one column could give the label away, as a score.
scored as (
    select
        given_values.feature,
        ways.way,
        ways.wording,
        given_values.churners,
        given_values.stayers,
        case ways.way
            when 'missing' then case when given_values.value_text is null then 1 else 0 end
            when 'high' then coalesce(given_values.value_number, 1e308)
            when 'low' then coalesce(given_values.value_number, -1e308)
            -- A value's churn rate is read off the other half, or many-valued columns would predict themselves.
            else
                (given_values.other_half_churners + given_values.base_rate)
                / (given_values.other_half_churners + given_values.other_half_stayers + 1)
        end as score
    from given_values
    cross join ways
),

separation as (
    select
        feature,
        wording,
        case when way = 'category' then {{ churn.roc_auc() }} else 0.5 + abs({{ churn.roc_auc() }} - 0.5) end as auc,
        least(max(all_churners), max(all_stayers)) as fewer,
        greatest(max(all_churners), max(all_stayers)) as more
    from ({{ churn.score_steps('scored', 'feature, way, wording') }}) as steps
    group by feature, way, wording
),

-- Hanley and McNeil's error at an AUC of 0.90. The sample's own error is zero where three churners happen to lead.
bounded as (
    select
        *,
        auc - 1.96 * sqrt(
            (0.9 * 0.1 + (fewer - 1) * (0.9 / 1.1 - 0.81) + (more - 1) * (1.62 / 1.9 - 0.81)) / nullif(fewer * more, 0)
        ) as auc_low
    from separation
    qualify row_number() over (partition by feature order by auc desc nulls last, wording desc) = 1
),

evidence as (
    select
        feature,
        'separates churners from the rest ' || wording || ', with an AUC of ' || round(auc, 3)
        || ' (at least ' || round(auc_low, 3) || ') on the training rows' as finding
    from bounded
    where auc >= 0.93 and auc_low > 0.90
    {% if churn.is_dated() or churn.setting('as_of') %}
        union all
        select
            screened.feature,
            'holds a date after the snapshot on ' || sum(given_values.churners + given_values.stayers)
            || ' training rows' as finding
        from given_values
        inner join screened on given_values.feature = screened.feature
        where screened.origin = 'given date' and given_values.value_number < 0
        group by screened.feature
    {% endif %}
)

select
    'error' as severity,
    screened.label as subject,
    'The column ' || screened.label || ' looks like a leak: it ' || evidence.finding
    || '. List it in churn_exclude_features or, if it was truly known beforehand, in churn_allow_features.' as message
from evidence
inner join screened on evidence.feature = screened.feature
