-- What this build adds to the record: every score, and for those listed the arm, the reasons and the terms in force.
select
    scores.customer_id,
    scores.snapshot_date,
    scores.churn_probability,
    scores.customer_value,
    scores.is_value_vouched,
    scores.break_even_probability,
    scores.expected_profit,
    scores.model_id,
    shortlist.arm,
    shortlist.priority,
    shortlist.reason_1,
    shortlist.reason_2,
    shortlist.reason_3,
    recording.horizon_days,
    recording.late_days,
    recording.cooldown_days,
    recording.control_share,
    {{ churn.number_setting('save_rate') }} as assumed_save_rate,
    {{ churn.number_setting('offer_cost') }} as offer_cost,
    {{ churn.number_setting('contact_cost') }} as contact_cost,
    case when shortlist.arm = 'contact' then 'default' end as offer,
    case when shortlist.arm is not null then '{"default":' || (1 - recording.control_share) || '}' end as offer_chances,
    0e0 as discount,
    scores.churn_probability * assumed_save_rate as churn_reduction,
    contact_cost + (1 - scores.churn_probability + coalesce(churn_reduction, 0)) * offer_cost as expected_cost,
    shortlist.segment,
    recording.active_days,
    recording.value_days
from {{ ref('churn', 'int_churn__scores') }} as scores
inner join {{ ref('churn', 'int_churn__recording') }} as recording on recording.record_status = 'new'
left join {{ ref('churn', 'int_churn__shortlist') }} as shortlist on scores.customer_id = shortlist.customer_id
