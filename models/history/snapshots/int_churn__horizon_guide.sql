{% do ref('churn', 'int_churn__training_start') %}
{{ config(enabled=churn.has_events()) }}

{% set horizons = [7, 14, 30, 60, 90, 180, 365, churn.in_force('horizon_days')] | unique | sort %}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

visits as (
    select * from {{ ref('churn', 'int_churn__visits') }}
),

usual_gap as (
    select
        median(gap_days) as median_gap_days,
        percentile_cont(0.9) within group (order by gap_days) as long_gap_days
    from (
        select median(gap_days) as gap_days
        from visits
        group by customer_id
    ) as by_customer
),

-- One date for all, or a longer horizon would also give its churners longer to come back.
trials as (
    select
        horizons.horizon_days,
        {{ churn.add_days('coverage.as_of_date', '-2 * max(horizons.horizon_days) over ()') }} as snapshot_date
    from (values ({{ horizons | join('), (') }})) as horizons (horizon_days)
    cross join coverage
    where {{ churn.days_between('coverage.first_date', 'coverage.as_of_date') }} > 3 * horizons.horizon_days
),

gaps as (
    select
        trials.horizon_days,
        {{ churn.share_of_gaps_within('trials.horizon_days') }} as gap_share
    from trials
    cross join visits
    group by trials.horizon_days
),

outcomes as (
    select
        trials.horizon_days,
        trials.snapshot_date,
        visits.next_date is not null as is_seen_again,
        coalesce(visits.next_date >= {{ churn.add_days('trials.snapshot_date', 'trials.horizon_days') }}, true)
            as churned
    from trials
    inner join visits
        on
            {{ churn.days_between('visits.event_date', 'trials.snapshot_date') }}
            between 1 and {{ churn.in_force('active_days') }}
            and coalesce(trials.snapshot_date <= visits.next_date, true)
)

select
    outcomes.horizon_days,
    outcomes.horizon_days = {{ churn.in_force('horizon_days') }} as is_current,
    outcomes.snapshot_date,
    count(*) as customers,
    count(*) filter (where outcomes.churned) / count(*) as churn_rate,
    count(*) filter (where outcomes.churned and outcomes.is_seen_again)
    / nullif(count(*) filter (where outcomes.churned), 0) as returned_share,
    max(gaps.gap_share) as gap_share,
    cast(max(usual_gap.median_gap_days) as double) as median_gap_days,
    cast(max(usual_gap.long_gap_days) as double) as long_gap_days
from outcomes
inner join gaps on outcomes.horizon_days = gaps.horizon_days
cross join usual_gap
group by outcomes.horizon_days, outcomes.snapshot_date
