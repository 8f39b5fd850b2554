{{ config(enabled=churn.is_dated()) }}

-- A value is the gap between staying and churning. The controls show that gap, over the days seen so far, and the arms
-- show whether the customers whom an offer saved have brought as much.
with measured as (
    select
        comparisons.offer,
        comparisons.is_contact,
        cast(comparisons.is_contact as integer) - comparisons.chance as arm_offset,
        comparisons.churn_probability - cast(comparisons.churned as integer) as surprise,
        spent.revenue,
        spent.revenue_90_before * spent.revenue_days / 90 as usual,
        comparisons.snapshot_date
    from {{ ref('churn', 'int_churn__comparisons') }} as comparisons
    inner join {{ ref('churn', 'int_churn__listing_revenue') }} as spent
        on comparisons.customer_id = spent.customer_id and comparisons.snapshot_date = spent.snapshot_date
    where comparisons.churned is not null
),

centred as (
    select
        offer,
        is_contact,
        arm_offset,
        surprise - avg(surprise) over one_list as surprise,
        revenue - avg(revenue) over one_list as revenue,
        usual - avg(usual) over one_list as usual
    from measured
    window one_list as (partition by offer, snapshot_date)
),

adjusted as (
    select
        *,
        revenue
        - usual * coalesce(sum(revenue * usual) over one_offer / nullif(sum(usual * usual) over one_offer, 0), 0)
            as unusual_revenue
    from centred
    window one_offer as (partition by offer)
),

gaps as (
    select
        offer,
        avg(surprise) as mean_surprise,
        regr_slope(unusual_revenue, surprise) as gap,
        regr_sxx(unusual_revenue, surprise) as information
    from adjusted
    where not is_contact
    group by offer
    having count(*) >= 20
),

compared as (
    select
        adjusted.*,
        gaps.gap,
        adjusted.unusual_revenue - gaps.gap * adjusted.surprise as residual,
        case when not adjusted.is_contact then (adjusted.surprise - gaps.mean_surprise) / gaps.information else 0 end
            as pull_on_gap
    from adjusted
    inner join gaps on adjusted.offer = gaps.offer
    where gaps.gap > 0
),

totals as (
    select
        offer,
        sum(arm_offset * unusual_revenue) as earned,
        sum(arm_offset * surprise * gap) as claimed,
        sum(power(arm_offset * residual, 2))
        + power(sum(arm_offset * surprise), 2) * sum(power(pull_on_gap * residual, 2)) as variance
    from compared
    group by offer
)

-- The share starts at 1, give or take a half, and moves to earned / claimed as that grows surer. Rounding keeps the
-- order of a sum out of the list.
select
    offer,
    round(greatest((4 * variance + claimed * earned) / (4 * variance + claimed * claimed), 0), 4) as save_worth
from totals
where claimed > 0
