with recording as (
    select * from {{ ref('churn', 'int_churn__recording') }}
),

recorded as (
    select * from {{ ref('churn', 'base_churn__recorded_listings') }}
),

-- A recorded list that is published again may hold someone who is no longer scored.
ids as (
    select customer_id from {{ ref('churn', 'int_churn__priced_scores') }}
    where split = 'live'
    union
    select recorded.customer_id
    from recorded
    inner join recording on recorded.snapshot_date = recording.as_of_date
),

customers as (
    select
        customer_id,
        {{ churn.loose_id('customer_id') }} as loose_id
    from ids
),

-- However the settings have changed since, nobody who is being measured changes arm, and no control is contacted.
-- That includes those listed after the date of a preview.
resting as (
    select {{ churn.loose_id('recorded.customer_id') }} as loose_id
    from recorded
    cross join recording
    where
        {{ churn.days_between('recorded.snapshot_date', 'coalesce(recording.as_of_date, current_date)') }}
        < greatest(
            recording.cooldown_days,
            case
                when recording.record_status = 'new' or recorded.arm = 'control'
                    then recorded.horizon_days + recorded.late_days
                else 0
            end
        )
        and not (recording.record_status = 'repeat' and recorded.snapshot_date = recording.as_of_date)
),

causes as (
    select
        customers.customer_id,
        5 as precedence,
        'resting' as kept_off_because
    from customers
    inner join resting on customers.loose_id = resting.loose_id

    {% if churn.has_input('churn_do_not_contact') %}
        {% set opt_outs = ref('churn', 'int_churn__opt_outs') %}
        union all
        select
            customers.customer_id,
            1 as precedence,
            'opted out' as kept_off_because
        from customers
        where
            customers.loose_id in (select barred.loose_id from {{ opt_outs }} as barred)
            -- A bare number that is nobody's id may be one that has lost its prefix.
            or regexp_replace(customers.loose_id, '^[a-z]+', '') in (
                select bare.loose_id from {{ opt_outs }} as bare
                where not bare.is_match and bare.loose_id <> ''
            )
    {% endif %}

    {% if churn.setting('list_filter') %}
        union all
        select
            customers.customer_id,
            2 as precedence,
            'filtered out' as kept_off_because
        from customers
        anti join {{ ref('churn', 'int_churn__list_filter') }} as passing on customers.customer_id = passing.customer_id
    {% endif %}

    {% if churn.has_subscriptions() %}
        union all
        select
            customer_id,
            3 as precedence,
            'leaving' as kept_off_because
        from {{ ref('churn', 'int_churn__leavers') }}
    {% endif %}

    {% if churn.has_events() %}
        union all
        select
            customer_id,
            4 as precedence,
            'shared id' as kept_off_because
        from {{ ref('churn', 'int_churn__shared_ids') }}
    {% endif %}
)

select
    customer_id,
    min_by(kept_off_because, precedence) as kept_off_because
from causes
group by customer_id
