{{ config(enabled=churn.is_dated(), materialized='churn_light_view') }}

select * from {{ ref('churn', 'int_churn__held_out_revenue') }}
where
    split = 'test'
    {% if churn.has_events() %}
        -- A till outspends everyone, and to foresee that shows no skill.
        and customer_id not in (select tills.customer_id from {{ ref('churn', 'int_churn__shared_ids') }} as tills)
    {% endif %}
