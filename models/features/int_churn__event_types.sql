{{ config(enabled=churn.has_events()) }}

with training_events as (
    select
        {{ churn.event_role('event_type', 'string') }} as event_type,
        is_activity
    from {{ ref('churn', 'int_churn__events') }}
    where known_date < (
        select max(calendar.cutoff_date) from {{ ref('churn', 'int_churn__calendar') }} as calendar
        where calendar.split = 'train'
    )
)

select
    event_type,
    row_number() over (order by count(*) desc, event_type asc) as frequency_rank
from training_events
where event_type is not null
group by event_type, is_activity
qualify frequency_rank <= 20 or not is_activity
