{{ config(materialized='churn_light_view') }}

with context as {{ churn.read_anew() }} (
    select * from {{ ref('churn', 'int_churn__example_context') }}
),

-- Sampled rows hold too many churners to say what a campaign would earn.
trial as (
    select distinct
        split,
        snapshot_date
    from context
    where split in ('representative'{{ ", 'test'" if not churn.setting('population_rate') }})
    order by split asc, snapshot_date desc
    limit 1
),

trial_rows as (
    select context.* from context
    inner join trial on context.split = trial.split and context.snapshot_date is not distinct from trial.snapshot_date
),

champion as (
    select model_name from {{ ref('churn', 'int_churn__models') }}
    where stage = 'live'
),

scored as (
    select
        'live' as split,
        live.customer_id,
        live.snapshot_date,
        live.sort_key,
        live.segment,
        live.stated_value,
        live.yearly_revenue,
        cast(null as boolean) as churned,
        scores.churn_probability
    from {{ ref('churn', 'int_churn__live_scores') }} as scores
    inner join {{ ref('churn', 'int_churn__live_examples') }} as live on scores.customer_id = live.customer_id
    union all
    select
        trial_rows.split,
        trial_rows.customer_id,
        trial_rows.snapshot_date,
        trial_rows.sort_key,
        trial_rows.segment,
        trial_rows.stated_value,
        trial_rows.yearly_revenue,
        trial_rows.churned,
        scores.churn_probability
    from {{ ref('churn', 'int_churn__held_out_scores') }} as scores
    inner join champion on scores.model_name = champion.model_name
    inner join trial_rows on {{ churn.same_example('scores', 'trial_rows') }}
),

gaps as (
    {% for split, name in {'live': 'live_revenue', 'test': 'held_out_revenue'}.items() if churn.is_dated() %}
        select
            '{{ split }}' as split,
            customer_id,
            snapshot_date,
            expected_revenue,
            revenue_if_kept,
            measured_gap,
            extended_gap
        from {{ ref('churn', 'int_churn__' ~ name) }}
        where split in ('live', 'example')
        union all
    {% endfor %}
    select
        cast(null as string) as split,
        cast(null as string) as customer_id,
        cast(null as date) as snapshot_date,
        cast(null as double) as expected_revenue,
        cast(null as double) as revenue_if_kept,
        cast(null as double) as measured_gap,
        cast(null as double) as extended_gap
),

valued as (  -- noqa: ST03
    select
        scored.*,
        gaps.expected_revenue,
        gaps.revenue_if_kept,
        gaps.measured_gap,
        gaps.extended_gap,
        coalesce({{ churn.number_setting('customer_value') }}, scored.stated_value) is not null as is_value_stated,
        coalesce(
            {{ churn.number_setting('customer_value') }},
            scored.stated_value,
            (gaps.measured_gap + gaps.extended_gap) * {{ churn.number_setting('margin') }}
        ) as vouched_value
    from scored
    left join gaps on scored.split = gaps.split and {{ churn.same_example('scored', 'gaps') }}
),

-- Profit and revenue are different units: once any customer has a vouched value, revenue stands in for nobody.
one_unit as (
    select
        *,
        vouched_values > 0 as is_value_vouched,
        case when vouched_values > 0 then vouched_value else measured_gap + extended_gap end as customer_value
    from ({{ churn.ranked('valued', ['split'], totals={'vouched_values': 'count(vouched_value)'}) }}) as counted
)

select
    split,
    customer_id,
    snapshot_date,
    sort_key,
    segment,
    churn_probability,
    customer_value,
    case when not is_value_stated then customer_value * extended_gap / greatest(measured_gap + extended_gap, 1e-9) end
        as extended_value,
    expected_revenue,
    measured_gap,
    yearly_revenue,
    is_value_vouched,
    revenue_if_kept,
    churned
from one_unit
