with trial as (
    select * from {{ ref('churn', 'int_churn__trial') }}
),

effects as (
    select * from {{ ref('churn', 'int_churn__trial_effects') }}
),

arms as (
    select
        source,
        arm,
        is_control,
        offer,
        coalesce(offer, arm) as treatment,
        count(revenue) > 0 as has_amounts,
        avg(revenue_days) filter (where retained is not null) as revenue_days,
        count(retained) as customers,
        count(*) - count(retained) as customers_pending,
        avg(cast(retained as integer)) as plain_retention,
        coalesce(avg(assumed_save_rate) filter (where retained is not null), avg(assumed_save_rate))
            as assumed_save_rate
    from trial
    group by source, arm, offer, is_control
),

whole as (
    select
        count(distinct list_age_days) filter (where retained is not null) as closed_weeks,
        count(*) / nullif(count(distinct list_age_days), 0) as listings_per_week,
        min(most_weekly_listings) as most_weekly_listings,
        count(*) as listings,
        count(*) - count(retained) as pending,
        max(wait_days) as wait_days,
        min(days_left) filter (where retained is null) as days_to_next_outcome,
        avg(churn_probability) as predicted_churn,
        avg(cast(is_control as integer)) as control_share,
        avg(control_share) as planned_control_share,
        abs(sum(cast(is_control as integer) - control_share)) - 0.5
        <= 3.29 * sqrt(sum(control_share * (1 - control_share))) as has_planned_sizes
    from trial
),

compared as (
    select
        arms.*,
        whole.*,
        retention.contact_retention,
        case when count(retention.effect) over () = 1 then max(retention.control_retention) over () end
            as control_retention,
        -- A list's other offers add nothing to this one's evidence.
        case
            when arms.source <> 'record' then 1
            else
                whole.listings / (
                    arms.customers + arms.customers_pending + whole.control_share * whole.listings
                )
        end as listings_per_comparison,
        retention.effect as gain,
        retention.standard_error as gain_error,
        1 - retention.control_retention as control_churn,
        revenue.effect as revenue_gain,
        revenue.standard_error as revenue_error,
        profit.contacts * profit.effect as profit,
        profit.contacts * profit.standard_error as profit_error,
        coalesce(closed.effect < -1.96 * closed.standard_error, false) as has_lost_for_good,
        -- Profit per contact is linear in the save rate: what each point of it earns, less what is spent regardless.
        (1 - projection.control_retention) * (projection.mean_stake - projection.offer_cost) as earned_by_saving_all,
        projection.control_retention * projection.offer_cost + projection.contact_cost as spent_regardless,
        -- The verdict is on money where there is any, and otherwise on retention.
        coalesce(profit.effect, retention.effect) as judged_effect,
        coalesce(profit.standard_error, retention.standard_error) as judged_error,
        coalesce(profit.contacts + profit.controls, retention.contacts + retention.controls) as judged_customers,
        case
            when profit.effect is null then arms.assumed_save_rate * control_churn
            else arms.assumed_save_rate * earned_by_saving_all - spent_regardless
        end as assumed_effect,
        case when profit.effect is null then 1 else coalesce(projection.mean_stake, 1) end * 0.01 as least_effect
    from arms
    cross join whole
    left join effects as retention on arms.treatment = retention.arm and retention.measure = 'retention'
    left join effects as projection on arms.treatment = projection.arm and projection.measure = 'projection'
    left join effects as revenue on arms.treatment = revenue.arm and revenue.measure = 'revenue'
    left join effects as closed on arms.treatment = closed.arm and closed.measure = 'final profit'
    -- One small order is not a customer saved, so wherever amounts are known a stated value counts for nothing.
    left join effects as profit
        on
            arms.treatment = profit.arm
            and profit.measure = case when arms.has_amounts then 'profit' else 'projection' end
),

-- An effect shows four times in five once it is 2.8 standard errors wide. Plan for the assumed one while there are
-- too few to show it, and then for the one measured. Before any outcome, plan from the scores.
judged as (
    select
        *,
        case
            when is_control then null
            when not has_planned_sizes then 'arms are off plan'
            when coalesce(abs(judged_effect) <= 1.96 * judged_error, true) then 'no verdict yet'
            when profit is null then case when judged_effect > 0 then 'retains more' else 'retains fewer' end
            when not has_amounts then case when profit > 0 then 'projected to pay' else 'projected to lose money' end
            when profit > 0 then 'pays'
            when has_lost_for_good then 'loses money'
            else 'not paid back yet'
        end as verdict,
        case
            when abs(assumed_effect) < 2.8 * judged_error and assumed_effect <> 0 then abs(assumed_effect)
            else abs(judged_effect)
        end as planned_effect,
        case
            when verdict <> 'no verdict yet' or is_control then null
            when judged_effect is null
                then
                    power(2.8, 2) * (1 - predicted_churn) / nullif(
                        predicted_churn * power(assumed_save_rate, 2)
                        * planned_control_share * (1 - planned_control_share), 0
                    )
            else
                judged_customers * (power(2.8 * judged_error / nullif(greatest(
                    planned_effect, least(abs(least_effect), judged_error)
                ), 0), 2) - 1)
        end * round(listings_per_comparison, 9) as more_customers
    from compared
)

select
    source,
    arm,
    offer,
    is_control,
    customers,
    customers_pending,
    case when source = 'record' then closed_weeks end as weeks,
    coalesce(case when is_control then control_retention else contact_retention end, plain_retention) as retention_rate,
    gain as retention_gain,
    case when gain is not null then greatest(gain - 1.96 * gain_error, -1) end as retention_gain_low,
    case when gain is not null then least(gain + 1.96 * gain_error, 1) end as retention_gain_high,
    case when control_churn > 1e-9 then gain / control_churn end as measured_save_rate,
    case when not is_control then assumed_save_rate end as assumed_save_rate,
    case when earned_by_saving_all > 1e-9 then spent_regardless / earned_by_saving_all end as break_even_save_rate,
    cast(revenue_days as double) as revenue_days,
    revenue_gain,
    revenue_gain - 1.96 * revenue_error as revenue_gain_low,
    revenue_gain + 1.96 * revenue_error as revenue_gain_high,
    case when profit is null then null when has_amounts then 'observed' else 'projected' end as profit_basis,
    profit as incremental_profit,
    profit - 1.96 * profit_error as incremental_profit_low,
    profit + 1.96 * profit_error as incremental_profit_high,
    control_share,
    planned_control_share,
    has_planned_sizes,
    verdict,
    try_cast(ceil(more_customers) as bigint) as more_customers_needed,
    -- Open lists close one a week. Past those, each further list must be made, and then wait out its own window.
    try_cast(ceil(case
        when more_customers <= pending then days_to_next_outcome / 7 + ceil(more_customers / listings_per_week) - 1
        else wait_days / 7 + ceil((more_customers - pending) / least(listings_per_week, most_weekly_listings))
    end) as bigint) as more_weeks_needed
from judged
