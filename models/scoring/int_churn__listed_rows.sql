{{ config(materialized='churn_light_view') }}

select
    live_rows.*,
    listed.churn_probability as listed_risk,
    listed.customer_value as listed_value
from {{ ref('churn', 'int_churn__live_rows') }} as live_rows
inner join {{ ref('churn', 'int_churn__listed') }} as listed on live_rows.customer_id = listed.customer_id
