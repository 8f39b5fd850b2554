with sampled as (
    select
        *,
        true as is_reference
    from {{ ref('churn', 'int_churn__reference_values') }}
    union all
    select
        *,
        false as is_reference
    from {{ ref('churn', 'int_churn__live_values') }}
),

dates as (
    select
        max(snapshot_date) filter (where is_reference) as reference_date,
        max(snapshot_date) filter (where not is_reference) as snapshot_date,
        avg(value_number) filter (where kind = 'score' and is_reference) as reference_probability,
        avg(value_number) filter (where kind = 'score' and not is_reference) as mean_probability
    from sampled
),

counted as (
    select
        kind,
        feature,
        value_number,
        value_text,
        count(*) filter (where is_reference) as earlier,
        count(*) filter (where not is_reference) as later
    from sampled
    group by kind, feature, value_number, value_text
),

-- A number goes to the reference decile that holds the middle of its ties, so a rare flag keeps a bin of its own.
placed as (
    select
        *,
        case
            when value_number is not null
                then 'decile ' || cast(least(9, floor(
                    10 * (-earlier / 2 + sum(earlier) over in_order)
                    / greatest(sum(earlier) over filled, 1)
                )) as integer)
            when value_text is null then 'missing'
            when earlier >= 0.02 * sum(earlier) over filled then 'level ' || value_text
            else 'rare'
        end as bin
    from counted
    window
        filled as (partition by kind, feature, value_number is null),
        in_order as (partition by kind, feature, value_number is null order by value_number)
),

-- Half a customer in every bin keeps the logarithm finite.
shares as (
    select
        kind,
        feature,
        sum(earlier) as earlier,
        sum(later) as later,
        (sum(earlier) + 0.5e0) / sum(sum(earlier) + 0.5) over (partition by kind, feature) as earlier_share,
        (sum(later) + 0.5e0) / sum(sum(later) + 0.5) over (partition by kind, feature) as later_share
    from placed
    group by kind, feature, bin
),

indexed as (
    select
        kind,
        feature,
        cast(sum(earlier) as bigint) as reference_customers,
        cast(sum(later) as bigint) as customers,
        round(sum((later_share - earlier_share) * ln(later_share / earlier_share)), 9) as psi,
        -- With no change, PSI is a scaled chi-squared. This is close to its 99.9th percentile.
        (count(*) + 3 * sqrt(2 * count(*)) + 4) * (1 / nullif(sum(earlier), 0) + 1 / nullif(sum(later), 0))
            as chance_psi
    from shares
    group by kind, feature
)

select
    indexed.kind,
    coalesce(catalog.label, indexed.feature) as feature,
    dates.reference_date,
    dates.snapshot_date,
    indexed.reference_customers,
    indexed.customers,
    indexed.psi,
    case
        when indexed.psi < greatest(0.1, indexed.chance_psi) then 'stable'
        when indexed.psi < 0.25 then 'shifted'
        else 'drifted'
    end as status,
    case
        when indexed.kind = 'score'
            then
                dates.mean_probability * (1 - dates.reference_probability)
                / nullif(dates.reference_probability * (1 - dates.mean_probability), 0)
    end as odds_ratio,
    coalesce(catalog.over_time = 'moves', false) as moves_with_calendar
from indexed
cross join dates
left join {{ ref('churn', 'int_churn__feature_descriptions') }} as catalog
    on indexed.kind = 'feature' and indexed.feature = catalog.feature
where indexed.chance_psi is not null
