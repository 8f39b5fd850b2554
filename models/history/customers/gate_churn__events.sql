{{ config(enabled=churn.has_events()) }}

{% set columns = churn.column_kinds(ref('churn', 'base_churn__events')) %}
{% set named_types = [] %}
{% for setting in ['passive_event_types', 'closing_event_types'] %}
    {% for type in churn.setting(setting) %}
        {% do named_types.append(['churn_' ~ setting, type]) %}
    {% endfor %}
{% endfor %}

with spans as (
    select * from {{ ref('churn', 'int_churn__customer_spans') }}
),

named_types as (
    {{ churn.text_rows(['setting', 'event_type'], named_types) }}
),

-- A customer's first event of each type, where a whole horizon has passed since.
firsts as (
    select
        spans.event_type,
        spans.first_date,
        spans.is_closing,
        coverage.active_days,
        min(case when spans.is_activity then spans.first_date end) over customer as first_active_date,
        max(case when spans.is_activity then spans.last_date end) over customer as last_active_date
    from spans
    cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
    where spans.event_type is not null
    window customer as (partition by spans.customer_id)
    qualify {{ churn.days_between('spans.first_date', 'coverage.as_of_date') }} >= coverage.horizon_days
),

aftermaths as (
    select
        event_type,
        count(*) as customers,
        count(*) filter (where last_active_date > first_date) as returned,
        -- These were customers before, and the event would leave them in the population.
        count(*) filter (
            where first_active_date < first_date
            and {{ churn.days_between('last_active_date', 'first_date') }} < active_days
        ) as left_in_population
    from firsts
    where not is_closing
    group by event_type
),

endings as (
    select * from aftermaths
    qualify
        left_in_population >= greatest(20, 0.4 * customers)
        and returned / customers
        < 0.1 * (sum(returned) over () - returned) / nullif(sum(customers) over () - customers, 0)
        and customers * (sum(returned) over () - returned) / nullif(sum(customers) over () - customers, 0) >= 12
),

spellings as (
    select
        customer_id,
        {{ churn.loose_id('customer_id') }} as loose_id,
        min(first_date) as first_date,
        max(last_date) as last_date
    from spans
    group by customer_id
),

respelled as (
    select
        min_by(customer_id, first_date) as old_id,
        max_by(customer_id, first_date) as new_id,
        {{ churn.days_between(churn.date_literal('2000-01-01'), 'min(last_date)') }} as old_until,
        {{ churn.days_between(churn.date_literal('2000-01-01'), 'max(first_date)') }} as new_from
    from spellings
    group by loose_id
    having count(*) = 2 and min(first_date) < max(first_date)
),

repeated as (  -- noqa: ST03
    select * from {{ ref('churn', 'int_churn__repeated_events') }}
)

select
    'error' as severity,
    event_type as subject,
    'Of ' || customers || ' customers with an event of type ' || event_type || ', ' || returned
    || ' were ever active on a later day. It seems to end the relationship, and closed accounts would be listed.'
    || ' Add it to churn_closing_event_types.' as message
from endings
where {{ not churn.has_subscriptions() }}

-- Ids that differ only in case may well be two customers, but those do not all change over on one day.
union all
select
    'error' as severity,
    'customer_id' as subject,
    count(*) || ' ids in churn_events change their spelling at about the same time, as ' || min(old_id) || ' does to '
    || min_by(new_id, old_id) || ', so each would count as one who left and one who is new. Write them one way.'
        as message
from respelled
having
    count(*) >= 20
    and percentile_cont(0.9) within group (order by old_until) <= percentile_cont(0.1) within group (order by new_from)

union all
select
    'note' as severity,
    customer_id as subject,
    'The id ' || customer_id || ' holds ' || cast(round(100 * row_share) as integer) || '% of all activity, like a till'
    || ' or a guest account. It is left off the list for as long as it stays active.' as message
from {{ ref('churn', 'int_churn__shared_ids') }}

union all
select
    {% if 'event_type' in columns %}
        'warning' as severity,
        named_types.event_type as subject,
        named_types.setting || ' lists ' || named_types.event_type || ', but no event has exactly that type.' as message
    {% else %}
        'error' as severity,
        named_types.event_type as subject,
        named_types.setting || ' is set, but churn_events has no event_type. Name it in churn_events_columns.'
            as message
    {% endif %}
from named_types
anti join spans
    on
        named_types.event_type = spans.event_type
        or (named_types.setting = 'churn_closing_event_types' and spans.is_closing)

{% if 'event_id' in columns %}
    {% set compared = columns | reject('in', ['customer_id', 'event_id', 'recorded_at']) | list %}
    union all
    select
        'error' as severity,
        'event_id' as subject,
        count(*) || ' rows share an event_id with a row that differs, so they are no copies: ' || min(
            'customer ' || kept.customer_id || ' has event_id ' || kept.event_id || ' with '
            {% for side in ['kept', 'other'] %}
                || concat_ws(
                    ', '
                    {%- for name in compared %},
                        {{ churn.text(name ~ ' ') }} || cast({{ side }}.{{ churn.quoted(name) }} as string)
                    {%- endfor %}
                ){{ " || ', and with '" if loop.first }}
            {% endfor %}
        ) || '. To keep every row, set event_id: null in '
        || {{ "'the columns of ' || min(kept.event_table)" if 'event_table' in columns else "'churn_events_columns'" }}
        || '. If they are versions of one event, supply only one.' as message
    from repeated as kept
    inner join {{ ref('churn', 'base_churn__events') }} as other
        on kept.customer_id = other.customer_id and kept.event_id = other.event_id
        {{ 'and kept.event_table = other.event_table' if 'event_table' in columns }}
    where other.event_at is not null and (
        {% for name in compared %}
            kept.{{ churn.quoted(name) }} is distinct from other.{{ churn.quoted(name) }} {{ 'or' if not loop.last }}
        {% endfor %}
    )
    having count(*) > 0
{% endif %}
