with context as (
    select * from {{ ref('churn', 'int_churn__example_context') }}
),

-- Sampled rows hold too many churners to say what a campaign would earn.
trial_rows as (
    select * from context
    where split in ('representative'{{ ", 'test'" if not churn.setting('population_rate') }})
    qualify dense_rank() over (order by split asc, snapshot_date desc) = 1
),

champion as (
    select model_name from {{ ref('churn', 'int_churn__models') }}
    where stage = 'live'
),

scored as (
    select
        'live' as ranked_split,
        context.*,
        scores.churn_probability
    from {{ ref('churn', 'int_churn__live_scores') }} as scores
    inner join context on {{ churn.same_example('scores', 'context') }}
    union all
    select
        trial_rows.split as ranked_split,
        trial_rows.*,
        scores.churn_probability
    from {{ ref('churn', 'int_churn__held_out_scores') }} as scores
    inner join champion on scores.model_name = champion.model_name
    inner join trial_rows on {{ churn.same_example('scores', 'trial_rows') }}
),

priced as (
    select
        *,
        is_value_vouched and {{ churn.setting('save_rate') is not none }} as has_profit,
        case when has_profit then {{ churn.expected_profit('churn_probability', 'customer_value') }} end
            as expected_profit,
        case when has_profit then {{ churn.break_even_probability('customer_value') }} end as break_even_probability
    from scored
)

select
    ranked_split as split,
    customer_id,
    snapshot_date,
    sort_key,
    churn_probability,
    customer_value,
    yearly_revenue,
    has_profit,
    expected_profit,
    break_even_probability,
    case when ranked_split <> 'live' then churned end as churned,
    not has_profit or coalesce(expected_profit > 0, false) as is_worth_contacting,
    row_number() over (
        partition by ranked_split
        order by
            expected_profit desc nulls last,
            churn_probability * customer_value desc nulls last,
            churn_probability desc,
            sort_key asc,
            customer_id asc
    ) as money_rank,
    count(*) over (partition by ranked_split) as customers,
    {{ churn.capacity('count(*) over (partition by ranked_split)') }} as capacity
from priced
