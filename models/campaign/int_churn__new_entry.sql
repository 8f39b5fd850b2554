-- What this build adds to the record: every score, and for those listed the arm, the reasons and the terms in force.
select
    scores.customer_id,
    scores.snapshot_date,
    scores.churn_probability,
    scores.customer_value,
    scores.is_value_vouched,
    options.break_even_probability,
    options.expected_profit,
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
    offers.assumed_save_rate,
    offers.offer_cost,
    offers.contact_cost,
    listed.offer,
    listed.offer_chances,
    offers.discount,
    options.churn_reduction,
    options.expected_cost,
    scores.segment,
    recording.active_days,
    recording.value_days
from {{ ref('churn', 'int_churn__scores') }} as scores
inner join {{ ref('churn', 'int_churn__recording') }} as recording on recording.record_status = 'new'
left join {{ ref('churn', 'int_churn__shortlist') }} as shortlist on scores.customer_id = shortlist.customer_id
left join {{ ref('churn', 'int_churn__listed') }} as listed on scores.customer_id = listed.customer_id
inner join {{ ref('churn', 'int_churn__offers') }} as offers
    on coalesce(listed.priced_offer, scores.best_offer) = offers.offer
inner join {{ ref('churn', 'int_churn__offer_options') }} as options
    on scores.customer_id = options.customer_id and offers.offer = options.offer and options.split = 'live'
