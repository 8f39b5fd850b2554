{{ config(enabled=churn.is_dated()) }}

{% set has_revenue = churn.revenue_source() == ('subscriptions' if churn.has_subscriptions() else 'events') %}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

{% if churn.has_subscriptions() %}
    month_ends as (
        select
            {{ churn.add_months(churn.month_start('coverage.first_date'), 'steps.n') }} as month,
            {{ churn.add_months(churn.month_start('coverage.first_date'), 'steps.n + 1') }} as end_date
        from coverage
        inner join {{ churn.numbers(0, 1200) }} as steps
            on
                {{ churn.add_months(churn.month_start('coverage.first_date'), 'steps.n + 1') }}
                <= {{ churn.add_days('coverage.as_of_date', '1 - coverage.renewal_wait_days') }}
                and steps.n < {{ churn.months_between('coverage.first_date', 'coverage.as_of_date') }}
    ),

    spans as (
        select
            spans.*,
            {{ churn.months_between('coverage.first_date', 'spans.first_date - coverage.grace_days') }} - 1
                as first_step,
            {{ churn.each_number_below('greatest(' ~ churn.months_between(
                'spans.first_date - coverage.grace_days', 'spans.end_date + coverage.grace_days'
            ) ~ ', 0) + 2') }} as step
        from {{ ref('churn', 'int_churn__paid_spans') }} as spans
        cross join coverage
    ),

    nearby as (
        select
            spans.customer_id,
            spans.monthly_amount,
            month_ends.month,
            spans.first_date < month_ends.end_date and spans.end_date >= month_ends.end_date as is_held,
            case when spans.end_date < month_ends.end_date then spans.end_date end as ended_date,
            case when spans.first_date >= month_ends.end_date then spans.first_date end as next_date
        from spans
        cross join coverage
        inner join month_ends
            on spans.first_step + spans.step = {{ churn.months_between('coverage.first_date', 'month_ends.month') }}
    ),

    -- Whoever is only late to renew at a month's end keeps what they held.
    judged as (
        select
            *,
            bool_or(is_held) over one_month as holds_any,
            max(ended_date) over one_month as last_ended_date,
            min(next_date) over one_month as renewed_date
        from nearby
        window one_month as (partition by customer_id, month)
    ),

    months as (
        select
            customer_id,
            month,
            true as is_active,
            {{ churn.exact_sum('monthly_amount') }} as revenue
        from judged
        where
            is_held
            or (
                not holds_any and ended_date = last_ended_date
                and {{ churn.is_within_grace('last_ended_date', 'renewed_date') }}
            )
        group by customer_id, month
    )
{% else %}
    dates as (
        select
            volume.volume_date,
            {{ churn.period_start('volume.volume_date') }} as month
        from {{ ref('churn', 'int_churn__daily_volume') }} as volume
        -- An unfinished month would show everyone who has yet to come as lost.
        inner join coverage
            on volume.volume_date < {{ churn.month_start('coverage.as_of_date - coverage.late_days') }}
    ),

    months as (
        select {{ churn.few_rows('dates') }}
            events.customer_id,
            dates.month,
            bool_or(events.is_activity) as is_active,
            {{ churn.exact_sum(churn.event_role('amount', 'double')) }} as revenue
        from {{ ref('churn', 'int_churn__events') }} as events
        inner join dates on events.event_date = dates.volume_date
        group by events.customer_id, dates.month
    )
{% endif %}

select
    months.customer_id,
    coalesce(segments.segment, 'all') as segment,
    months.month,
    months.is_active,
    {{ 'coalesce(months.revenue, 0)' if has_revenue else 'cast(null as double)' }} as revenue,
    min(case when months.is_active then months.month end) over (partition by months.customer_id) as cohort_month
from months
left join {{ churn.segments_today() }} as segments on months.customer_id = segments.customer_id
