with recording as (
    select * from {{ ref('churn', 'int_churn__recording') }}
),

recorded as (
    select * from {{ ref('churn', 'base_churn__recorded_listings') }}
),

barred as (
    select
        cast(null as string) as loose_id,
        false as is_bare
    {% if churn.has_input('churn_do_not_contact') %}
        union all
        select
            loose_id,
            not is_match and loose_id <> '' as is_bare
        from {{ ref('churn', 'int_churn__opt_outs') }}
    {% endif %}
),

candidates as (
    select
        *,
        {{ churn.loose_id('customer_id') }} as loose_id
    from {{ ref('churn', 'int_churn__priced_scores') }}
    where
        split = 'live'
        {% if churn.has_subscriptions() %}
            and customer_id not in (select gone.customer_id from {{ ref('churn', 'int_churn__leavers') }} as gone)
        {% endif %}
        {% if churn.has_events() %}
            and customer_id not in (
                select shared.customer_id from {{ ref('churn', 'int_churn__shared_ids') }} as shared
            )
        {% endif %}
        and is_worth_contacting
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
),

-- The date is in the hash: by customer alone, the same people would be controls each time, and the arms would diverge.
drawn as (
    select
        scores.*,
        case
            when
                {{ churn.digest_fraction("md5('arm ' || scores.customer_id || ' ' || scores.snapshot_date)") }}
                < recording.control_share
                then 'control'
            else 'contact'
        end as arm
    from candidates as scores
    inner join recording on recording.record_status <> 'repeat'
    anti join barred on scores.loose_id = barred.loose_id
    -- A bare number that is nobody's id may be one that has lost its prefix.
    anti join barred as bare on regexp_replace(scores.loose_id, '^[a-z]+', '') = bare.loose_id and bare.is_bare
    anti join resting on scores.loose_id = resting.loose_id
)

select
    customer_id,
    snapshot_date,
    row_number() over (order by money_rank) as priority,
    churn_probability,
    customer_value,
    break_even_probability,
    expected_profit,
    arm
from drawn
qualify
    sum(cast(arm = 'contact' as integer)) over (order by money_rank rows unbounded preceding)
    - cast(arm = 'contact' as integer) < capacity

union all
select
    recorded.customer_id,
    recorded.snapshot_date,
    recorded.priority,
    recorded.churn_probability,
    recorded.customer_value,
    recorded.break_even_probability,
    recorded.expected_profit,
    recorded.arm
from recorded
inner join recording on recorded.snapshot_date = recording.as_of_date and recording.record_status = 'repeat'
anti join barred on {{ churn.loose_id('recorded.customer_id') }} = barred.loose_id
anti join barred as bare
    on regexp_replace({{ churn.loose_id('recorded.customer_id') }}, '^[a-z]+', '') = bare.loose_id and bare.is_bare
