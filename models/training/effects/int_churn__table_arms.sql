{{ config(enabled=not churn.is_dated(), materialized='churn_light_view') }}

with arms as (
    select
        given.customer_id,
        {{ churn.arm_name('given.arm') }} as arm,
        coalesce({{ churn.is_control_arm('given.arm') }}, false) as is_control
    from {{ ref('churn', 'stg_churn__table') }} as given
)

select
    model_rows.*,
    arms.is_control as trial_is_control,
    -- Rows that were sampled by their outcome say nothing true of an effect.
    case when not arms.is_control and {{ not churn.setting('population_rate') }} then arms.arm end as trial_offer
from {{ ref('churn', 'int_churn__model_rows') }} as model_rows
inner join arms on model_rows.customer_id = arms.customer_id
where model_rows.is_fitted
