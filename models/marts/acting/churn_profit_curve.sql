with running as (
    select
        split,
        snapshot_date,
        money_rank,
        customers,
        capacity,
        has_profit,
        is_worth_contacting,
        lead(is_worth_contacting, 1, false) over best_first as is_next_worth_contacting,
        sum(churn_probability) over best_first as expected_churners,
        sum(cast(churned as integer)) over best_first as observed_churners,
        sum(churn_probability * customer_value) over best_first as value_at_risk,
        sum(expected_profit) over best_first as expected_profit,
        sum({{ churn.expected_profit('cast(churned as integer)') }}) over best_first
            as hindsight_profit,
        sum({{ churn.expected_profit('churn_probability', save_rate='0') }}) over best_first
            as profit_saving_none,
        sum({{ churn.expected_profit('churn_probability', save_rate='1') }}) over best_first
            as profit_saving_all
    from {{ ref('churn', 'int_churn__priced_scores') }}
    window best_first as (partition by split order by money_rank)
),

marked as (
    select
        *,
        money_rank = least(capacity, customers) as is_capacity,
        has_profit and is_worth_contacting and not is_next_worth_contacting as is_break_even
    from running
)

select
    split,
    snapshot_date,
    money_rank as customers_contacted,
    money_rank / customers as share_contacted,
    is_capacity,
    is_break_even,
    expected_churners,
    cast(observed_churners as bigint) as observed_churners,
    value_at_risk,
    expected_profit,
    case when has_profit then hindsight_profit end as hindsight_profit,
    case when has_profit then profit_saving_none end as profit_saving_none,
    case when has_profit then profit_saving_all end as profit_saving_all,
    case
        when has_profit and profit_saving_all > 0 then -profit_saving_none / (profit_saving_all - profit_saving_none)
    end as break_even_save_rate
from marked
-- Every whole percent, and the two marks.
where floor(100 * money_rank / customers) > floor(100 * (money_rank - 1) / customers) or is_capacity or is_break_even
