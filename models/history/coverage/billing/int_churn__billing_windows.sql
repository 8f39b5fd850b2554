{{ config(enabled=churn.has_subscriptions()) }}

{% set graces = [0, 1, 3, 7, 14, 21, 30, 45, 60] %}
{% set late_days = churn.setting('late_days') or 0 %}
{% set trained = churn.stored_rows('int_churn__calendar') | selectattr('split', 'eq', 'live') | first
    if churn.is_scoring_only() %}

with as_of as (
    select * from {{ ref('churn', 'int_churn__billing_as_of') }}
),

rhythm as (
    select * from {{ ref('churn', 'int_churn__billing_rhythm') }}
),

gaps as (
    select
        -- Whole periods that were skipped are a break, and no late renewal.
        case
            when days.gap_days < 28 then days.gap_days
            when
                days.gap_days % 30 <> 0
                and day({{ churn.add_days('days.billing_date', 'days.gap_days') }}) <> day(days.billing_date)
                then days.gap_days
        end as late_days,
        count(*) as ends
    from {{ ref('churn', 'int_churn__billing_days') }} as days
    inner join as_of on days.billing_date < as_of.as_of_date
    where days.is_end and not days.is_ignored and days.gap_days is distinct from 0
    group by all
),

-- Those who left and were won back come at any time, so only an excess over later returns counts as late.
candidates as (
    select
        candidates.grace_days,
        coalesce(sum(gaps.ends) filter (where gaps.late_days < 60), 0) as missed,
        coalesce(sum(gaps.ends) filter (where gaps.late_days between 60 and 119), 0)
        * (60 - candidates.grace_days) / 60e0 as won_back,
        coalesce(sum(gaps.ends), 0) as lapses
    from (values ({{ graces | join('), (') }})) as candidates (grace_days)
    left join gaps on coalesce(candidates.grace_days <= gaps.late_days, true)
    group by candidates.grace_days
),

usual_grace as (
    select min(candidates.grace_days) as grace_days
    from candidates
    inner join rhythm on candidates.grace_days > 0 or rhythm.is_strict
    where candidates.missed - 2 * candidates.won_back <= greatest(0.02 * candidates.lapses, 2)
),

-- The stated ends of running periods choose a window here, and describe no customer.
terms as (
    select
        billing.customer_id,
        billing.monthly_amount,
        billing.started_at < as_of.as_of_date and coalesce(billing.ended_at >= as_of.as_of_date, true) as is_held,
        coalesce(
            ceil(30.5e0 * billing.term_months),
            case
                when exists (select 1 from {{ ref('churn', 'int_churn__plan_terms') }})
                    then {{ churn.days_between('billing.started_at', 'billing.ended_at') }}
            end
        ) as term_days
    from {{ ref('churn', 'int_churn__billing_rows') }} as billing
    inner join as_of on billing.started_at < as_of.as_of_date
    where billing.is_paid
),

usual_months as (
    select {{ churn.whole_months('median(term_days)') }} as months
    from (
        select max(term_days) as term_days from terms
        where is_held
        group by customer_id
    ) as by_customer
),

-- Months differ in length, and the horizon is to cover the long ones too.
usual_term as (
    select ceil(percentile_cont(0.75) within group (order by terms.term_days)) as term_days
    from terms
    inner join usual_months on {{ churn.whole_months('terms.term_days') }} = usual_months.months
),

-- A recorded late_days is the whole wait for labels, grace included.
recorded as (
    select
        max_by(horizon_days, snapshot_date) as horizon_days,
        max_by(late_days, snapshot_date) - {{ late_days }} as wait_days
    from {{ ref('churn', 'base_churn__recorded_scores') }}
    where snapshot_date <= (select as_of.as_of_date from as_of)
),

sources as (
    select
        {{ churn.number_setting('horizon_days') }} as set_horizon_days,
        {{ churn.number_setting('grace_days') }} as set_grace_days,
        {% if trained and 'grace_days' in trained %}
            {{ trained.horizon_days }} as held_horizon_days,
            {{ trained.grace_days }} as held_grace_days,
        {% else %}
            recorded.horizon_days as held_horizon_days,
            case when recorded.wait_days in ({{ graces[1:] | join(', ') }}) then recorded.wait_days end
                as held_grace_days,
        {% endif %}
        least(greatest(coalesce(usual_term.term_days, 0), 30), 92) as usual_horizon_days,
        usual_grace.grace_days as usual_grace_days
    from recorded
    cross join usual_term
    cross join usual_grace
)

select
    {% for name in ['horizon', 'grace'] %}
        cast(coalesce(
            sources.set_{{ name }}_days, sources.held_{{ name }}_days, sources.usual_{{ name }}_days
        ) as integer) as {{ name }}_days,
        case
            when sources.set_{{ name }}_days is not null then 'setting'
            when sources.held_{{ name }}_days is not null then '{{ "stored model" if trained else "record" }}'
            else 'data'
        end as {{ name }}_source,
    {% endfor %}
    cast(sources.usual_grace_days as integer) as usual_grace_days,
    -- A period may end just as a window does, and its renewal shows only once that day is in.
    greatest(grace_days, case when rhythm.is_strict then 0 else 1 end) as renewal_wait_days,
    -- A window that opened on one billing day and closed on the next would hold two.
    {{ churn.is_billing_day('as_of.as_of_date', 'rhythm') }} as is_on_billing_day,
    as_of.as_of_date
from sources
cross join as_of
cross join rhythm
