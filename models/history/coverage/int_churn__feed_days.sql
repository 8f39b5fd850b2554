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

-- The lines of one basket come together, so only customers can be counted as if by chance. They are grouped first,
-- since DuckDB cannot spill a count(distinct) of a large log.
by_customer as (
    select
        event_date,
        {{ 'event_table, event_type,' if has_types }}
        bool_or(is_activity) as is_activity,
        count(*) as row_count,
        count(amount) as amounts,
        {{ churn.exact_sum('log10(amount)') }} as amount_digits
    from events
    group by customer_id, event_date{{ ', event_table, event_type' if has_types }}
),

by_type as (
    select
        {{ 'event_table' if has_types else 'cast(null as string)' }} as event_table,
        {{ 'event_type' if has_types else 'cast(null as string)' }} as event_type,
        event_date,
        bool_or(is_activity) as is_activity,
        cast(sum(row_count) as bigint) as row_count,
        count(*) as customers,
        cast(sum(amounts) as bigint) as amounts,
        {{ churn.exact_sum('amount_digits') }} as amount_digits
    from by_customer
    group by all
)

select
    *,
    {{ not has_types }} as is_whole_log
from by_type
{% if has_types %}
    union all
    select
        cast(null as string) as event_table,
        cast(null as string) as event_type,
        event_date,
        true as is_activity,
        0 as row_count,
        count(*) as customers,
        0 as amounts,
        cast(null as double) as amount_digits,
        true as is_whole_log
    from (
        select distinct
            customer_id,
            event_date
        from events
        where is_activity
    ) as visits
    group by event_date
{% endif %}
