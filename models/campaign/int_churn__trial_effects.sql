-- What a contact does to retention and to profit: a regression on the arm with an intercept for each week's list,
-- and a standard error clustered by customer. Weeks differ in who is listed, so arms are compared only within one.
with trial as (
    select * from {{ ref('churn', 'int_churn__trial') }}
    where retained is not null
),

arms as (
    select distinct arm from trial
    where not is_control
),

-- Each contacted arm, with its own copy of the control.
comparisons as (
    select
        arms.arm,
        trial.customer_key,
        trial.list_age_days,
        trial.customer_value,
        trial.offer_cost,
        trial.contact_cost,
        cast(not trial.is_control as integer) as contacted,
        cast(trial.retained as integer) as retained
    from trial
    inner join arms on trial.arm = arms.arm or trial.is_control
),

measured as (
    select
        *,
        'retention' as measure,
        1 as stake,
        retained as outcome
    from comparisons
    union all
    select
        *,
        'profit' as measure,
        customer_value as stake,
        -- Less the week's usual retention, or a few large customers falling in one arm would pass for an effect.
        customer_value * (retained - avg(retained) over (partition by arm, list_age_days))
        - contacted * (retained * offer_cost + contact_cost) as outcome
    from comparisons
    where customer_value is not null
),

centred as (
    select
        *,
        count(*) over one_week as week_size,
        contacted - avg(contacted) over one_week as arm_offset,
        outcome - avg(outcome) over one_week as outcome_offset
    from measured
    window one_week as (partition by arm, measure, list_age_days)
    -- A week with only one arm compares nothing.
    qualify arm_offset <> 0
),

fitted as (
    select
        *,
        sum(arm_offset * arm_offset) over one_effect as information,
        sum(arm_offset * outcome_offset) over one_effect / information as effect,
        1 / week_size + arm_offset * arm_offset / information as leverage
    from centred
    window one_effect as (partition by arm, measure)
),

-- A customer's listings move together, so their pulls on the estimate are added before they are squared.
influences as (
    select
        arm,
        measure,
        sum(arm_offset * (outcome_offset - effect * arm_offset) / information / sqrt(greatest(1 - leverage, 1e-6)))
            as influence
    from fitted
    group by arm, measure, customer_key
),

variances as (
    select
        arm,
        measure,
        sum(influence * influence) as variance
    from influences
    group by arm, measure
),

effects as (
    select
        arm,
        measure,
        sum(contacted) as contacts,
        sum(1 - contacted) as controls,
        max(effect) as effect,
        sum(contacted * arm_offset * retained / information) as contact_retention,
        sum((contacted - 1) * arm_offset * retained / information) as control_retention,
        avg(stake * stake) as mean_square_stake,
        avg(stake) as mean_stake,
        avg(offer_cost) as offer_cost,
        avg(contact_cost) as contact_cost
    from fitted
    group by arm, measure
)

select
    effects.*,
    -- As Agresti and Caffo do, each arm gets one imagined churner and one who stayed: a handful who all stayed
    -- would otherwise have no variance.
    sqrt(variances.variance + effects.mean_square_stake * (
        (power(effects.contact_retention, 2) + power(1 - effects.contact_retention, 2)) / power(effects.contacts, 2)
        + (power(effects.control_retention, 2) + power(1 - effects.control_retention, 2)) / power(effects.controls, 2)
    )) as standard_error
from effects
inner join variances on effects.arm = variances.arm and effects.measure = variances.measure
