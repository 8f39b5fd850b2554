with listed as (
    select * from {{ ref('churn', 'int_churn__listed') }}
),

recording as (
    select * from {{ ref('churn', 'int_churn__recording') }}
),

reasons as (
    select
        customer_id,
        max(reason) filter (where reason_rank = 1) as reason_1,
        max(reason) filter (where reason_rank = 2) as reason_2,
        max(reason) filter (where reason_rank = 3) as reason_3
    from {{ ref('churn', 'int_churn__reasons') }}
    where (select recording.record_status from recording) <> 'repeat'
    group by customer_id
    union all
    select
        recorded.customer_id,
        recorded.reason_1,
        recorded.reason_2,
        recorded.reason_3
    from {{ ref('churn', 'base_churn__recorded_listings') }} as recorded
    inner join recording on recorded.snapshot_date = recording.as_of_date and recording.record_status = 'repeat'
)

select
    listed.customer_id,
    listed.snapshot_date,
    listed.priority,
    listed.churn_probability,
    listed.customer_value,
    listed.break_even_probability,
    listed.expected_profit,
    listed.expected_cost,
    listed.arm,
    listed.offer,
    reasons.reason_1,
    reasons.reason_2,
    reasons.reason_3,
    segments.segment,
    activity.last_active_date,
    {% if churn.has_subscriptions() %}
        renewals.renewal_date
    {% else %}
        cast(null as date) as renewal_date
    {% endif %}
from listed  -- noqa: AL04
left join reasons on listed.customer_id = reasons.customer_id
left join {{ churn.segments_today() }} as segments on listed.customer_id = segments.customer_id
left join {{ churn.last_active_dates() }} as activity on listed.customer_id = activity.customer_id
{% if churn.has_subscriptions() %}
    left join {{ ref('churn', 'int_churn__renewals') }} as renewals on listed.customer_id = renewals.customer_id
{% endif %}
