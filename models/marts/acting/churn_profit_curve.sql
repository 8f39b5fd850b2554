-- Today's curve runs through those who could be contacted, so that it passes through the list itself.
with contactable as (  -- noqa: ST03
    select scores.*
    from {{ ref('churn', 'int_churn__priced_scores') }} as scores
    cross join {{ ref('churn', 'int_churn__recording') }} as recording
    left join {{ ref('churn', 'int_churn__kept_off') }} as kept_off on scores.customer_id = kept_off.customer_id
    where
        scores.split <> 'live'
        or (
            kept_off.customer_id is null
            and not {{ churn.is_drawn_as_control(churn.lot('scores'), 'recording.control_share') }}
        )
),

-- Where each segment has its own places, those who have one come first.
placed as (  -- noqa: ST03
    {% if churn.has_capacity_by_segment() %}
        select
            *,
            is_worth_contacting and segment_rank <= {{ churn.pool_capacity() }} as has_place
        from ({{ churn.ranked('contactable', ['split', 'segment'], ['-money_rank'], rank='segment_rank') }}) as ranked
    {% else %}
        select
            *,
            true as has_place
        from contactable
    {% endif %}
),

running as (
    {{ churn.ranked('placed', ['split'], ['has_place', '-money_rank'], rank='depth', running={
        'expected_churners': 'churn_probability',
        'observed_churners': 'cast(churned as integer)',
        'value_at_risk': 'churn_probability * customer_value',
        'profit': 'expected_profit',
        'hindsight_profit': churn.expected_profit('cast(churned as integer)'),
        'profit_saving_none': churn.expected_profit('churn_probability', save_rate='0'),
        'profit_saving_all': churn.expected_profit('churn_probability', save_rate='1'),
    }, totals={
        'deepest': 'count(*)',
        'worth_contacting': 'count(nullif(is_worth_contacting, false))',
        'with_place': 'count(nullif(has_place, false))',
    }) }}
),

marked as (
    select
        *,
        depth = least(capacity, with_place) as is_capacity,
        has_profit and depth = worth_contacting as is_break_even
    from running
)

select
    split,
    snapshot_date,
    depth as customers_contacted,
    depth / deepest as share_contacted,
    is_capacity,
    is_break_even,
    expected_churners,
    cast(observed_churners as bigint) as observed_churners,
    value_at_risk,
    profit as expected_profit,
    case when has_profit then hindsight_profit end as hindsight_profit,
    case when has_profit then profit_saving_none end as profit_saving_none,
    case when has_profit then profit_saving_all end as profit_saving_all,
    case
        when has_profit and profit_saving_all > 0 then -profit_saving_none / (profit_saving_all - profit_saving_none)
    end as break_even_save_rate
from marked
-- Every whole percent, finer steps near the top, and the two marks.
where
    floor(100 * depth / deepest) > floor(100 * (depth - 1) / deepest)
    or (depth <= 3 * capacity and depth % greatest(ceil(capacity / 50), 1) = 0)
    or is_capacity
    or is_break_even
