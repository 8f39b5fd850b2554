{{ config(enabled=churn.has_events()) }}

{% set has_types = 'event_type' in churn.column_kinds(ref('churn', 'base_churn__events')) %}

with events as {{ churn.read_anew() }} (
    select
        customer_id,
        event_date,
        is_activity,
        {{ churn.event_role('event_table', 'string') }} as event_table,
        {{ churn.event_role('event_type', 'string') }} as event_type,
        nullif(abs({{ churn.event_role('amount', 'double') }}), 0) as amount
    from {{ ref('churn', 'stg_churn__events') }}
),

by_type as (
    select
        event_table,
        event_type,
        event_date,
        bool_or(is_activity) as is_activity,
        count(*) as row_count,
        count(amount) as amounts,
        {{ churn.exact_sum('log10(amount)') }} as amount_digits
    from events
    group by event_table, event_type, event_date
),

-- The lines of one basket come together, so only customers can be counted as if by chance.
counted as (
    select
        {{ 'event_table' if has_types else 'cast(null as string)' }} as event_table,
        {{ 'event_type' if has_types else 'cast(null as string)' }} as event_type,
        event_date,
        customers
    from ({{ churn.customers_by_day('events', ['event_table', 'event_type'] if has_types else []) }}) as by_day
)

select
    by_type.*,
    counted.customers,
    {{ not has_types }} as is_whole_log
from by_type
inner join counted
    on
        by_type.event_date = counted.event_date
        and by_type.event_table is not distinct from counted.event_table
        and by_type.event_type is not distinct from counted.event_type
{% if has_types %}
    union all
    select
        cast(null as string) as event_table,
        cast(null as string) as event_type,
        event_date,
        true as is_activity,
        0 as row_count,
        0 as amounts,
        cast(null as double) as amount_digits,
        customers,
        true as is_whole_log
    from ({{ churn.customers_by_day('(select * from events where is_activity) as activity') }}) as whole_log
{% endif %}
