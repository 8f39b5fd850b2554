{{ config(enabled=churn.event_tables() | length > 0) }}

{% set as_of = churn.setting('as_of') %}

with event_tables as (
    select
        *,
        'churn_events.' || event_table as input_name,
        visits / nullif(sum(visits) over (), 0) as visit_share
    from {{ ref('churn', 'int_churn__event_tables') }}
),

training as (
    select min(snapshot_date) as first_date from {{ ref('churn', 'int_churn__default_snapshots') }}
),

accounts as (
    select
        event_table,
        customer_id,
        min(event_date) as first_date,
        max(event_date) as last_date,
        {{ churn.exact_sum(churn.event_role('amount', 'double')) }} as amount
    from {{ ref('churn', 'stg_churn__events') }}
    group by event_table, customer_id
),

spenders as (
    select
        *,
        count(*) over (partition by event_table) as customers
    from accounts
    where amount > 0
),

ids as (
    select
        event_table,
        customer_id
    from accounts
    {% if churn.has_subscriptions() %}
        union all
        select distinct
            cast(null as string) as event_table,
            customer_id
        from {{ ref('churn', 'stg_churn__subscriptions') }}
    {% endif %}
),

loosened as (
    select
        *,
        {{ churn.loose_id('customer_id') }} as loose_id,
        count(*) over (partition by customer_id) > 1 as is_elsewhere
    from ids
),

-- One system's C0017 is another's 17.
spellings as (
    select
        *,
        coalesce(nullif(regexp_extract(loose_id, '^[a-z]*([0-9]+)$', 1), ''), loose_id) as bare_id
    from loosened
),

matches as (
    select
        own.event_table,
        min(own.customer_id) as some_id,
        count(*) filter (where own.is_elsewhere) as matched,
        count(other.customer_id) as respelled,
        min(own.customer_id || ' is ' || other.customer_id) as example
    from spellings as own
    left join spellings as other
        on
            not own.is_elsewhere and own.bare_id = other.bare_id
            and own.loose_id in (other.loose_id, other.bare_id)
            and own.event_table is distinct from other.event_table
    group by own.event_table
)

select
    {% if as_of %}
        case when silent_days > 3 then 'error' else 'warning' end as severity,
    {% else %}
        case when silent_days > 30 then 'error' when silent_days > 7 then 'warning' else 'note' end as severity,
    {% endif %}
    input_name as subject,
    input_name || ' stops on ' || last_date || ', ' || silent_days || case silent_days when 1 then ' day' else ' days' end
    || ' early. '
    {% if as_of %}
        || 'Export it again, or set churn_as_of to ' || last_date || '.'
    {% else %}
        || 'Scores can be no newer than that. For a fresher list, export it again.'
    {% endif %}
    || case
        when silent_days > 7
            then
                ' Only if the business has ended it, add {event_type: ' || event_table || ', from: '
                || {{ churn.add_days('last_date', 1) }} || '} to churn_closures.'
        else ''
    end as message
from event_tables
where has_stopped

union all
select
    'warning' as severity,
    event_tables.input_name as subject,
    event_tables.input_name || ' begins on ' || event_tables.first_date || ', after the snapshot ' || training.first_date
    || ', so earlier churn was judged without its activity. If it has older rows, supply them.' as message
from event_tables
inner join training on event_tables.first_date > training.first_date
where event_tables.visit_share >= 0.1 and {{ not churn.has_subscriptions() and not churn.setting('snapshots') }}

-- Two shops may share no customer, but a passive table is of no use by itself.
union all
select
    'error' as severity,
    event_tables.input_name as subject,
    'The ids of ' || event_tables.input_name || ' do not match those of the other tables: '
    || coalesce(matches.example || ' there', matches.some_id || ' is in none, and nor is any other')
    || '. Write them the same way in each, or name another column as its customer_id.' as message
from event_tables
inner join matches on event_tables.event_table = matches.event_table
where
    (matches.respelled > matches.matched and matches.respelled >= 20)
    or (matches.matched = 0 and event_tables.visits = 0)

-- Payments match their orders in sum. Line items match them in date, and in sum but for tax and postage.
union all
select
    'error' as severity,
    'amount' as subject,
    'The tables ' || one.event_table || ' and ' || other.event_table || ' of churn_events hold much the same amounts for '
    || count(*) || ' customers, so their spend would count twice. Set amount: null in the columns of one.' as message
from spenders as one
inner join spenders as other on one.customer_id = other.customer_id and one.event_table < other.event_table
where
    abs(one.amount - other.amount) / greatest(one.amount, other.amount)
    <= case when one.first_date = other.first_date and one.last_date = other.last_date then 0.3 else 0.01 end
group by one.event_table, other.event_table
having 2 * count(*) > greatest(max(one.customers), max(other.customers), 40)
