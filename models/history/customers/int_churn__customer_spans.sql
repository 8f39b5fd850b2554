{{ config(enabled=churn.has_events()) }}

select
    customer_id,
    {{ churn.event_role('event_type', 'string') }} as event_type,
    is_activity,
    is_closing,
    count(*) as row_count,
    min(event_date) as first_date,
    max(event_date) as last_date
from {{ ref('churn', 'int_churn__events') }}
group by all
