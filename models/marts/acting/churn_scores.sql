select
    scores.customer_id,
    scores.snapshot_date,
    scores.churn_probability,
    scores.risk_rank,
    scores.risk_decile,
    scores.customer_value,
    scores.customer_value - scores.extended_value as measured_value,
    scores.extended_value,
    scores.break_even_probability,
    scores.expected_profit,
    scores.model_name,
    scores.model_id,
    scores.segment,
    kept_off.kept_off_because,
    {{ churn.is_drawn_as_control(churn.lot('scores'), 'recording.control_share') }} as is_drawn_as_control
from {{ ref('churn', 'int_churn__scores') }} as scores
cross join {{ ref('churn', 'int_churn__recording') }} as recording
left join {{ ref('churn', 'int_churn__kept_off') }} as kept_off on scores.customer_id = kept_off.customer_id
