with screened as (
    select * from {{ ref('churn', 'int_churn__feature_catalog') }}
    where
        origin in ('given', 'given date', 'dimension')
        and user_choice is null
        -- A file sorted by label makes its row numbers look like a leak, but no model will see them.
        and coalesce(dropped_because, '') not in ('a row number', 'an id')
),

samples as (
    select
        'on the training rows' as sample,
        *
    from {{ ref('churn', 'int_churn__given_values') }}
    where split = 'train'
    {% if churn.is_dated() %}
        union all
        select
            'at the snapshot ' || snapshot_date as sample,
            *
        from {{ ref('churn', 'int_churn__given_values') }}
    {% endif %}
),

given_values as (
    select
        sample,
        feature,
        value_number,
        value_number is null and value_text is null as is_missing,
        cast(sum(churners) as double) as churners,
        cast(sum(stayers) as double) as stayers,
        cast(sum(first_half_churners) as double) as first_half_churners,
        cast(sum(first_half_stayers) as double) as first_half_stayers,
        cast(sum(churners - first_half_churners) as double) as second_half_churners,
        cast(sum(stayers - first_half_stayers) as double) as second_half_stayers
    from samples
    where feature in (select screened.feature from screened)
    group by sample, feature, value_number, value_text
),

wholes as (
    select
        sample,
        feature,
        sum(churners) / sum(churners + stayers) as base_rate,
        bool_or(is_missing) as has_missing,
        count(value_number) > 0 as has_numbers
    from given_values
    group by sample, feature
),

-- Each way in which one column could give the label away, as a score. With none missing, `low` would repeat `high`.
{% set first = ['first_half_churners', 'first_half_stayers'] %}
{% set second = ['second_half_churners', 'second_half_stayers'] %}
scored as (
    {% for way, score, condition in [
        ('missing', 'cast(is_missing as integer)', 'has_missing'),
        ('high', 'coalesce(value_number, 1e308)', 'has_numbers'),
        ('low', 'coalesce(value_number, -1e308)', 'has_numbers and has_missing'),
    ] %}
        select
            sample,
            feature,
            '{{ way }}' as way,
            given_values.churners,
            given_values.stayers,
            {{ score }} as score
        from given_values
        inner join wholes using (sample, feature)
        where {{ condition }}
        union all
    {% endfor %}
    -- A value's churn rate is read off the other half, or many-valued columns would predict themselves.
    {% for own, other in [(first, second), (second, first)] %}
        select
            sample,
            feature,
            'category' as way,
            {{ own[0] }} as churners,
            {{ own[1] }} as stayers,
            ({{ other[0] }} + wholes.base_rate) / ({{ other[0] }} + {{ other[1] }} + 1) as score
        from given_values
        inner join wholes using (sample, feature)
        where {{ own[0] }} + {{ own[1] }} > 0
        {{ 'union all' if loop.first }}
    {% endfor %}
),

steps as (
    {{ churn.score_steps('scored', 'sample, feature, way') }}
),

separation as (
    select
        sample,
        feature,
        case when way = 'missing' then 'just by being missing' else 'alone' end as wording,
        case when way = 'category' then {{ churn.roc_auc() }} else 0.5 + abs({{ churn.roc_auc() }} - 0.5) end as auc,
        least(max(all_churners), max(all_stayers)) as fewer,
        greatest(max(all_churners), max(all_stayers)) as more
    from steps
    group by sample, feature, way
),

-- Hanley and McNeil's error at an AUC of 0.90. The sample's own error is zero where three churners happen to lead.
bounded as (
    select
        *,
        auc - 1.96 * sqrt(
            (0.9 * 0.1 + (fewer - 1) * (0.9 / 1.1 - 0.81) + (more - 1) * (1.62 / 1.9 - 0.81)) / nullif(fewer * more, 0)
        ) as auc_low
    from separation
),

-- The rows down to each step from the top, and up to it from the bottom.
tails as (
    select
        steps.sample,
        steps.feature,
        steps.way,
        steps.all_churners,
        steps.all_stayers,
        steps.step_churners,
        case
            when ends.n = 0 then steps.churners_through
            else steps.all_churners - steps.churners_through + steps.step_churners
        end as churners,
        case
            when ends.n = 0 then steps.stayers_through
            else steps.all_stayers - steps.stayers_through + steps.step_stayers
        end as stayers
    from steps
    cross join {{ churn.numbers(0, 1) }} as ends
),

pure_tails as (
    select
        *,
        churners / all_churners as held,
        churners / (churners + stayers) as purity,
        -- How many times as likely a churner is to be here. Two more who stayed allow for luck.
        churners / all_churners * all_stayers / (stayers + 2) as likelihood_ratio
    from tails
    where churners >= greatest(20, 9 * stayers)
),

few_valued as (
    select feature from {{ ref('churn', 'int_churn__given_values') }}
    group by feature
    having count(distinct value_number) + count(distinct value_text) <= 2
),

-- One flag for each reason of leaving gives away little by itself.
flags as (
    select
        sample,
        feature,
        max(held) as held_alone,
        sum(max(held)) over (partition by sample) as held_together
    from pure_tails
    where stayers = 0 and likelihood_ratio >= 15 and feature in (select few_valued.feature from few_valued)
    group by sample, feature
),

evidence as (
    select
        feature,
        2 + auc as strength,
        'separates churners from the rest ' || wording || ', with an AUC of ' || round(auc, 3)
        || ' (at least ' || round(auc_low, 3) || ') ' || sample as finding
    from bounded
    where auc >= 0.93 and auc_low > 0.90
    union all
    select
        feature,
        1 + held * power(purity, 20) as strength,
        'singles out ' || cast(churners as bigint) || ' of the ' || cast(all_churners as bigint) || ' churners '
        || sample || ', and with them only ' || cast(stayers as bigint) || ' of the ' || cast(all_stayers as bigint)
        || ' who stayed' as finding
    from pure_tails
    where
        (purity >= 0.95 and held >= 0.5 and likelihood_ratio >= 25)
        or (held >= 0.35 and likelihood_ratio >= 40)
        or (purity >= 0.98 and held >= 0.25 and likelihood_ratio >= 40)
        -- A strong honest number can end in a pure tail, but seldom in one large pure value.
        or (purity >= 0.98 and held >= 0.15 and likelihood_ratio >= 30 and churners = step_churners)
    union all
    select
        feature,
        held_alone as strength,
        'is one of several flags that are set for churners alone ' || sample as finding
    from flags
    where held_together >= 0.3
    {% if churn.is_dated() or churn.setting('as_of') %}
        union all
        select
            screened.feature,
            4 as strength,
            'holds a date after the snapshot on ' || sum(given_values.churners + given_values.stayers)
            || ' training rows' as finding
        from given_values
        inner join screened on given_values.feature = screened.feature
        where
            given_values.sample = 'on the training rows'
            and screened.origin = 'given date'
            and given_values.value_number < 0
        group by screened.feature
    {% endif %}
)

select
    'error' as severity,
    screened.label as subject,
    'The column ' || screened.label || ' looks like a leak: it ' || evidence.finding
    || case screened.origin
        when 'dimension' then '. Take its column out of the dimensions or, if it was truly known beforehand, list it in'
        else '. List it in churn_exclude_features or, if it was truly known beforehand, in'
    end || ' churn_allow_features.' as message
from evidence
inner join screened on evidence.feature = screened.feature
qualify row_number() over (partition by evidence.feature order by evidence.strength desc, evidence.finding desc) = 1
