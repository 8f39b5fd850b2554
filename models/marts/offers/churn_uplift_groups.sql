with listings as (
    select
        *,
        cast(is_contact as integer) - chance as arm_offset,
        ntile(5) over (partition by offer order by churn_probability desc, sort_key asc) as risk_band
    from {{ ref('churn', 'int_churn__held_out_effects') }}
),

grouped as (
    select
        listings.*,
        groupings.grouped_by,
        case groupings.grouped_by
            when 'all' then 'all' when 'risk' then cast(listings.risk_band as string) else listings.segment
        end as group_name
    from listings
    cross join (values ('all'), ('risk'), ('segment')) as groupings (grouped_by)
),

fitted as (
    select
        *,
        sum(arm_offset * arm_offset) over one_group as information,
        sum(arm_offset * surprise) over one_group / information as effect
    from grouped
    where group_name is not null
    window one_group as (partition by offer, grouped_by, group_name)
),

-- The variance is taken as observed and over all draws. With few controls, either can be too small.
groups_measured as (
    select
        offer,
        grouped_by,
        group_name,
        effect,
        information,
        count(*) filter (where is_contact) as contacts,
        count(*) filter (where not is_contact) as controls,
        least(contacts, controls) >= 20 as is_measurable,
        min(churn_probability) as least_probability,
        max(churn_probability) as most_probability,
        avg(churn_reduction) as expected_reduction,
        greatest(
            sum(power(arm_offset * (surprise - effect * arm_offset), 2)),
            sum(chance * (1 - chance) * power(surprise - effect * arm_offset, 2))
        ) as spread
    from fitted
    group by offer, grouped_by, group_name, effect, information
),

totalled as (
    select
        *,
        sum(information) over one_grouping as all_information,
        sum(effect * information) over one_grouping as all_effect,
        sum(spread) over one_grouping as all_spread,
        2 * ln(20 * greatest(sum(cast(is_measurable and grouped_by <> 'all' as integer)) over (), 1)) as twice_log
    from groups_measured
    window one_grouping as (partition by offer, grouped_by)
),

-- Bonferroni's bound over every group of every offer. The normal quantile is from its asymptotic form, rounded up.
compared as (
    select
        *,
        nullif(all_information - information, 0) as rest_information,
        (all_effect - effect * information) / rest_information as rest_effect,
        (all_spread - spread) / power(rest_information, 2) as rest_variance,
        spread / power(information, 2) as variance,
        case when grouped_by = 'all' then 1.96 else sqrt(twice_log - ln(twice_log * pi() / 2)) + 0.025 end as bound
    from totalled
)

select
    offer,
    grouped_by,
    group_name,
    least_probability,
    most_probability,
    contacts,
    controls,
    expected_reduction,
    case when is_measurable then effect end as churn_reduction,
    case when is_measurable then effect - bound * sqrt(variance) end as churn_reduction_low,
    case when is_measurable then effect + bound * sqrt(variance) end as churn_reduction_high,
    coalesce(is_measurable and abs(effect - rest_effect) > bound * sqrt(variance + rest_variance), false) as stands_out
from compared
