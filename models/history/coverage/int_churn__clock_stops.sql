{{ config(enabled=churn.has_events()) }}

with stops as (
    select
        silences.first_date,
        {{ churn.add_days('silences.last_date', 1) }} as end_date
    from {{ ref('churn', 'int_churn__silences') }} as silences
    cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
    where
        silences.event_type is null
        and (
            silences.is_declared
            or {{ churn.days_between('silences.first_date', 'silences.last_date') }} + 1 > 0.2 * coverage.active_days
        )
),

-- No day may be taken off twice.
apart as (
    select
        greatest(first_date, max(end_date) over earlier) as first_date,
        end_date
    from stops
    window earlier as (order by first_date, end_date rows between unbounded preceding and 1 preceding)
)

select * from apart
where first_date < end_date
