{{ config(enabled=churn.has_subscriptions()) }}

{% set is_as_of_given = churn.setting('as_of') is not none %}
{% set has_reasons = 'end_reason' in churn.column_kinds(ref('churn', 'base_churn__subscriptions')) %}

with subscriptions as (
    select * from {{ ref('churn', 'stg_churn__subscriptions') }}
),

paid as (
    select * from {{ ref('churn', 'int_churn__billing_rows') }}
    where is_paid
),

coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

windows as (
    select * from {{ ref('churn', 'int_churn__billing_windows') }}
),

days as (
    select * from {{ ref('churn', 'int_churn__billing_days') }}
),

shortfall as (
    select
        shortfall.*,
        case
            -- The newest day may be partial, and a weekend's renewals may wait for Monday.
            when shortfall.shortfall_days <= {{ 0 if is_as_of_given else 1 }} then false
            when shortfall.shortfall_days <= 3 and windows.grace_days >= 3 then false
            -- Setting the date says that a rise in churn is real, but not that most customers vanished.
            when {{ is_as_of_given }} then shortfall.lapse_rate > 0.5 or not shortfall.has_newcomers
            else shortfall.has_newcomers
        end as is_fault
    from {{ ref('churn', 'int_churn__billing_shortfall') }} as shortfall
    cross join windows
    where shortfall.shortfall_date is not null
),

faults as (
    select * from shortfall
    where is_fault
),

-- Where rows are whole subscriptions, no one day ends most of them.
recent_ends as (
    select
        cast(paid.stated_end_at as date) as end_date,
        count(*) as subscriptions
    from paid
    cross join coverage
    where
        cast(paid.stated_end_at as date)
        between coverage.last_date - 31 and {{ 'coverage.as_of_date - 1' if is_as_of_given else 'coverage.as_of_date' }}
        and not exists (select 1 from {{ ref('churn', 'int_churn__plan_terms') }})
    group by all
    order by subscriptions desc, end_date asc
    limit 1
),

mass_end as (
    select
        recent_ends.end_date,
        recent_ends.subscriptions,
        count(paid.customer_id) as others
    from recent_ends
    left join paid
        on
            paid.started_at < recent_ends.end_date + 2
            and coalesce(cast(paid.stated_end_at as date) > recent_ends.end_date, true)
    group by recent_ends.end_date, recent_ends.subscriptions
    having recent_ends.subscriptions > greatest(count(paid.customer_id), 20)
),

quiet_spells as (
    select
        days.billing_date,
        {{ churn.days_between('lag(days.billing_date) over (order by days.billing_date)', 'days.billing_date') }}
            as gap_days
    from days
    inner join coverage on days.billing_date >= coverage.first_date and days.billing_date < coverage.as_of_date
    group by days.billing_date
)

select
    'error' as severity,
    'churn_subscriptions' as subject,
    count(*) || ' rows of churn_subscriptions end before they start, such as one of customer ' || min(customer_id)
    || ', which ends on ' || cast(min_by(ended_at, customer_id) as date)
    || '. Correct them, and leave ended_at empty where there is no end.' as message
from subscriptions
where ended_at < cast(started_at as date)
having count(*) > 0

union all
select
    'error' as severity,
    'churn_subscriptions' as subject,
    'No row of churn_subscriptions is paid: each is a trial, lasts no time, or has a monthly_amount of 0 or less.'
    || ' Check churn_subscriptions_columns.' as message
from {{ ref('churn', 'int_churn__billing_lines') }}
having not bool_or(is_paid)

union all
select
    'error' as severity,
    'ended_at' as subject,
    subscriptions || ' subscriptions end on ' || end_date || ', and ' || others || ' run on. If that is the day of'
    || ' the export, leave ended_at empty for current customers.' as message
from mass_end

union all
select
    case when is_fault then 'error' else 'note' end as severity,
    'renewals' as subject,
    case
        when lapse_rate > usual_rate + 0.1
            then
                'Of the ' || ends || ' periods due between ' || shortfall_date || ' and ' || last_start_date || ', '
                || lapses || ' have no renewal, where ' || cast(round(ends * usual_rate) as bigint)
                || ' would be usual. '
        else 'From ' || shortfall_date || ' on, churn_subscriptions holds only a trickle of its usual rows. '
    end || case
        when is_fault
            then
                'Missing rows would be read as churn. Export churn_subscriptions again, or set churn_as_of to '
                || complete_until_date || '.'
                {% if not is_as_of_given %}
                    || case
                        when lapse_rate > 0.5 then ''
                        else ' If they really left, set it to ' || last_start_date || '.'
                    end
                {% endif %}
        {% if is_as_of_given %}
            else 'churn_as_of is set, so the rows are taken as they are.'
        {% else %}
            else 'The rest seems billed ahead or partial, so billing is whole before ' || complete_until_date || '.'
        {% endif %}
    end as message
from shortfall
where
    not exists (select 1 from mass_end)
    -- An export's own day is nearly always partial.
    and (is_fault or shortfall_days > 1 or complete_until_date < shortfall_date)

{% if not is_as_of_given %}
    union all
    select
        'error' as severity,
        'sign-ups' as subject,
        'After ' || lull.last_signup_date || ', churn_subscriptions has ' || lull.newcomers || ' new customers, where '
        || lull.expected_newcomers || ' would be usual, yet its renewals go on. If invoices are raised ahead, set'
        || ' churn_as_of to the day of the export, which seems to be ' || lull.last_signup_date
        || '. If sign-ups really stopped, set it to ' || coverage.as_of_date || '.' as message
    from {{ ref('churn', 'int_churn__signup_lull') }} as lull
    cross join coverage
    where not exists (select 1 from faults)
{% endif %}

union all
select
    'error' as severity,
    'churn_as_of' as subject,
    'churn_as_of is ' || coverage.as_of_date || ', but no subscription starts or ends after '
    || max(quiet_spells.billing_date) || '. Set it to the first day that churn_subscriptions does not fully cover.'
        as message
from quiet_spells
cross join coverage
where {{ is_as_of_given }} and not exists (select 1 from faults)
group by coverage.as_of_date
having
    {{ churn.days_between('max(quiet_spells.billing_date)', 'coverage.as_of_date') }}
    > greatest(max(quiet_spells.gap_days) + 1, 4)

{% if churn.has_events() and not is_as_of_given %}
    union all
    select
        'warning' as severity,
        'churn_as_of' as subject,
        shortest_input || ' is whole only before ' || as_of_date || ', so scores are taken then, though the other input'
        || ' runs to ' || longest_covered_date || '. For a fresher list, export ' || shortest_input || ' again.'
            as message
    from {{ ref('churn', 'int_churn__billing_as_of') }}
    where
        shortest_input is not null
        and {{ churn.days_between('as_of_date', 'longest_covered_date') }} > 7
        and not exists (select 1 from faults)
{% endif %}

union all
select
    'note' as severity,
    'missing invoices' as subject,
    'Between ' || min(first_date) || ' and ' || max(end_date) || ', up to ' || max(customers) || ' customers at once'
    || ' hold nothing and later return, as if rows were missing. No default horizon ends on such a day.' as message
from {{ ref('churn', 'int_churn__billing_holes') }}
having count(*) > 0

union all
select
    'note' as severity,
    'windows' as subject,
    'The horizon is ' || coverage.horizon_days || ' days, '
    || {{ churn.reason_for_window('horizon', "'to cover the usual term, from a month up to a quarter'", 'windows') }}
    || case
        when coverage.period_months is null then ''
        else
            ', and is counted in whole months since billing is '
            || case coverage.period_months when 1 then 'monthly' else 'quarterly' end
    end || '. The grace period is ' || coverage.grace_days
    || case coverage.grace_days when 1 then ' day, ' else ' days, ' end
    || {{ churn.reason_for_window('grace', "'to cover how late renewals come'", 'windows') }} || '.' as message
from coverage
cross join windows

union all
select
    'note' as severity,
    'churn_grace_days' as subject,
    'Many renewals come later than the grace period allows, and can count as churn.'
    || ' A churn_grace_days of ' || usual_grace_days || ' would cover them.' as message
from windows
where usual_grace_days > greatest(2 * grace_days, 1)

{% for reason in churn.setting('ignored_end_reasons') if reason | lower != 'paused' %}
    union all
    select
        '{{ "warning" if has_reasons else "error" }}' as severity,
        {{ churn.text(reason) }} as subject,
        {{ churn.text('churn_ignored_end_reasons lists ' ~ reason ~ ', but ' ~ (
            'no row has that end_reason. Check its spelling.' if has_reasons
            else 'churn_subscriptions has no end_reason. Name it in churn_subscriptions_columns.'
        )) }} as message
    from subscriptions
    where lower(end_reason) = {{ churn.text(reason | trim | lower) }}
    having count(*) = 0
{% endfor %}
