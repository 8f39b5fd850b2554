{{ config(enabled=churn.is_dated()) }}

with listed as (
    select * from {{ ref('churn', 'int_churn__tested_revenue') }}
    qualify
        row_number() over (order by churn_probability * (measured_gap + extended_gap) desc, md5(customer_id) asc)
        <= {{ churn.last_rank('count(*) over ()', 1) }}
),

-- By their odds, the stayers stand in for churners of like risk.
weighted as (
    select
        *,
        expected_revenue + churn_probability * measured_gap as expected_if_staying,
        case when churned then 1 else least(churn_probability, 0.9) / (1 - least(churn_probability, 0.9)) end as weight
    from listed
),

-- They are also scaled to the churners' size, as forecast: a few large customers on one side would pass for a gap.
scaled as (
    select
        *,
        weight / nullif(sum(weight) over one_outcome, 0) as share,
        actual_revenue * avg(case when churned then expected_if_staying end) over () * sum(weight) over one_outcome
        / nullif(sum(weight * expected_if_staying) over one_outcome, 0) as like_revenue
    from weighted
    window one_outcome as (partition by churned)
),

centred as (
    select
        *,
        sum(share * like_revenue) over (partition by churned) as mean_revenue
    from scaled
),

compared as (
    select
        snapshot_date,
        count(*) as customers_listed,
        count(*) filter (where churned) as churners,
        avg(measured_gap) filter (where churned) as claimed_gap,
        max(mean_revenue) filter (where not churned) - max(mean_revenue) filter (where churned) as observed_gap,
        1.96 * sqrt(sum(power(share * (like_revenue - mean_revenue), 2))) as margin_of_error
    from centred
    group by snapshot_date
)

select
    snapshot_date,
    customers_listed,
    churners,
    claimed_gap,
    observed_gap,
    observed_gap - margin_of_error as observed_gap_low,
    observed_gap + margin_of_error as observed_gap_high
from compared
