{{ config(enabled=churn.has_events()) }}

with training_events as (
    select
        {{ churn.event_role('event_table', 'string') }} as event_table,
        {{ churn.event_role('event_type', 'string') }} as event_type,
        is_closing
    from {{ ref('churn', 'int_churn__events') }}
    where known_date < (
        select max(calendar.cutoff_date) from {{ ref('churn', 'int_churn__calendar') }} as calendar
        where calendar.split = 'train'
    )
)

select
    event_table,
    event_type,
    row_number() over (partition by event_table order by count(*) desc, event_type asc) as frequency_rank
from training_events
-- A table is counted as a whole anyway.
where event_type is not null and event_type is distinct from event_table
group by event_table, event_type, is_closing
qualify frequency_rank <= 20 or is_closing or {{ churn.is_one_of('event_type', churn.setting('passive_event_types')) }}
