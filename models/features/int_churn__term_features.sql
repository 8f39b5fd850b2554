{{ config(enabled=churn.has_subscriptions()) }}

{% set months = churn.in_force('horizon_months') %}
{% set window_end = churn.add_months('snapshot_date', months) ~ ' - 1' if months
    else churn.add_days('snapshot_date', churn.in_force('horizon_days')) %}

with periods as (
    select * from {{ ref('churn', 'int_churn__known_periods') }}
    where is_paid
),

snapshots as (
    select distinct
        snapshot_date,
        cutoff_date
    from {{ ref('churn', 'int_churn__cohort') }}
),

plan_terms as (
    select * from {{ ref('churn', 'int_churn__plan_terms') }}
),

-- A stated term runs on over rows that are not themselves a term long, as when a year's contract is billed by the month.
anchored as (
    select
        *,
        cast(max(case
            when
                term_months > 1
                and term_months = previous_term_months
                and {{ churn.is_within_grace('previous_ended_at', 'started_at') }}
                and coalesce(abs(previous_days - 30.4375e0 * term_months) > 4, true)
                then null
            else period_started_at
        end) over (partition by customer_id, snapshot_date, plan, subscription_id order by started_at) as date)
            as anchor_date,
        min(started_at) over (partition by customer_id, snapshot_date, plan) as plan_started_at
    from periods
),

main as (
    select * from anchored
    where is_held
    qualify row_number() over (
        partition by customer_id, snapshot_date
        order by
            open_amount desc nulls last,
            plan_started_at asc,
            plan asc nulls last,
            started_at desc,
            subscription_id asc nulls last
    ) = 1
),

stated as (
    select
        *,
        cast(floor(term_months + 0.5e0) as integer) as stated_months,
        greatest(cast(floor(28 * term_months + 0.5e0) as integer), 1) as stated_days,
        case when term_months < 1 then stated_days else 30 * stated_months end as stated_class,
        stated_months * greatest(
            floor({{ churn.months_between('anchor_date', 'cutoff_date') }} / greatest(stated_months, 1)), 1
        ) as months_on,
        ceil({{ churn.days_between('anchor_date', 'cutoff_date') }} / stated_days) * stated_days as days_on,
        case
            when term_months is null then null
            when term_months < 1 then {{ churn.add_days('anchor_date', 'days_on') }}
            when {{ churn.add_months('anchor_date', 'months_on') }} >= cutoff_date
                then {{ churn.add_months('anchor_date', 'months_on') }}
            -- A period that began on a short month's last day may run to a later day of this one.
            when
                previous_days is not null
                and anchor_date = cast(period_started_at as date)
                and day(anchor_date + 1) = 1
                and {{ churn.months_between('anchor_date', 'cutoff_date') }} = stated_months
                then cutoff_date
            else {{ churn.add_months('anchor_date', 'months_on + stated_months') }}
        end as stated_date
    from main
),

known_terms as (
    select
        snapshots.snapshot_date,
        plan_terms.plan,
        plan_terms.term_class,
        sum(plan_terms.periods) as periods,
        sum(plan_terms.calendar_periods) >= 0.8 * sum(plan_terms.periods) and plan_terms.term_class >= 30
            as is_calendar,
        floor(sum(plan_terms.total_days) / sum(plan_terms.periods) + 0.5e0) as usual_days
    from snapshots
    inner join plan_terms on {{ churn.is_known_at('plan_terms.known_date', 'snapshots') }}
    group by snapshots.snapshot_date, plan_terms.plan, plan_terms.term_class
),

{% set inferred_date -%}
    case
        when known_terms.is_calendar
            then {{ churn.add_months('cast(stated.period_started_at as date)', 'known_terms.term_class / 30') }}
        else {{ churn.add_days('cast(stated.period_started_at as date)', 'known_terms.usual_days') }}
    end
{%- endset %}

-- The customer's own last term, or else the plan's commonest, among those that the running period has not outlived.
described as (
    select
        stated.customer_id,
        stated.snapshot_date,
        stated.plan,
        {{ churn.days_between('stated.period_started_at', 'stated.snapshot_date') }} as age,
        stated.period_started_at > cast(stated.period_started_at as date) as renews_after_midnight,
        coalesce(stated.stated_class, known_terms.term_class) as term_class,
        case
            when known_terms.term_class is null then stated.stated_date
            else greatest({{ inferred_date }}, stated.cutoff_date)
        end as renewal_date,
        row_number() over (
            partition by stated.customer_id, stated.snapshot_date
            order by
                known_terms.term_class = {{ churn.term_class('stated.previous_days') }} desc,
                known_terms.periods desc,
                known_terms.term_class asc
        ) as preference
    from stated
    left join known_terms
        on
            stated.snapshot_date = known_terms.snapshot_date
            and coalesce(stated.plan, '') = known_terms.plan
            and stated.term_months is null
            -- A month that began on February 28 may run three days over.
            and {{ inferred_date }} + 3 >= stated.cutoff_date
)

select
    customer_id,
    snapshot_date,
    plan as subscription_plan,
    age as days_since_renewal,
    case when term_class < 30 then term_class / 28e0 else term_class / 30e0 end as months_per_term,
    {{ churn.days_between('snapshot_date', 'renewal_date') }} as days_to_renewal,
    renewal_date + cast(renews_after_midnight as integer) <= {{ window_end }} as is_due
from described
where preference = 1
