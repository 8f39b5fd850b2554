{{ config(enabled=churn.has_subscriptions()) }}

with billing as (
    select
        billing.*,
        -- Unless churn_as_of is set, the as-of date is in the data in part, and so are those who left on it.
        coverage.as_of_date + {{ 0 if churn.setting('as_of') else 1 }} as seen_until_date
    from {{ ref('churn', 'int_churn__billing_rows') }} as billing
    cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
    where billing.is_paid
)

select customer_id from {{ ref('churn', 'int_churn__notices') }}

union
select customer_id from billing
where started_at < seen_until_date
group by customer_id
having
    bool_and(coalesce(stated_end_at < seen_until_date, false))
    -- A period that has just ended may yet be renewed.
    and (
        max(ended_at) = max(ended_at) filter (where end_reason is not null)
        or not exists (select 1 from {{ ref('churn', 'int_churn__plan_terms') }})
    )

{% if churn.has_events() and churn.setting('closing_event_types') %}
    union
    -- A renewal does not undo a closing, as billing may simply run on. Activity does, and so does subscribing afresh.
    select events.customer_id
    from (
        select
            customer_id,
            event_date,
            is_activity,
            is_closing
        from {{ ref('churn', 'int_churn__events') }}
        where is_activity or is_closing
        union all
        select
            customer_id,
            billing_date as event_date,
            true as is_activity,
            false as is_closing
        from {{ ref('churn', 'int_churn__billing_days') }}
        qualify is_first or lag(gap_days) over (partition by customer_id order by billing_date)
        > {{ churn.in_force('grace_days') }}
    ) as events
    group by events.customer_id
    having not coalesce({{ churn.ends_active('events') }}, false)
{% endif %}
