with recording as (
    select * from {{ ref('churn', 'int_churn__recording') }}
),

recorded as (
    select * from {{ ref('churn', 'base_churn__recorded_listings') }}
),

kept_off as (
    select * from {{ ref('churn', 'int_churn__kept_off') }}
),

candidates as (
    select scores.*
    from {{ ref('churn', 'int_churn__priced_scores') }} as scores
    anti join kept_off on scores.customer_id = kept_off.customer_id
    where scores.split = 'live' and scores.is_worth_contacting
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
),

placed as (
    select * from drawn
    qualify
        sum(cast(arm = 'contact' as integer))
            over (partition by {{ churn.capacity_pool() }} order by money_rank rows unbounded preceding)
        - cast(arm = 'contact' as integer) < {{ churn.pool_capacity() }}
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
from placed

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
anti join kept_off
    on recorded.customer_id = kept_off.customer_id and kept_off.kept_off_because in ('opted out', 'filtered out')
