-- What a contact does to retention and to money: a regression on the arm with an intercept for each week's list,
-- and a standard error clustered by customer. Weeks differ in who is listed, so arms are compared only within one,
-- and only among those who had the same chance of the offer.
{% set covariates = ['usual_revenue_365', 'usual_revenue_90', 'usual_revenue_30'] %}
{% set margin = churn.number_setting('margin', not churn.has_input('churn_experiment')) %}
{% set observed_profit = 'revenue * ' ~ margin ~ ' - paid' %}

with trial as (
    select * from {{ ref('churn', 'int_churn__trial') }}
    where retained is not null
),

arms as (
    select distinct coalesce(offer, arm) as arm from trial
    where not is_control
),

-- Each offer, with its own copy of the controls who could have had it. The weights make up for the chance of other
-- offers, so that the result is for the customers who got this one.
comparisons as (
    select
        arms.arm,
        trial.customer_key,
        trial.list_age_days,
        coalesce({{ churn.json_number('trial.offer_chances', 'arms.arm') }}, 0) as chance,
        case when chance > 0 then sqrt(chance + trial.control_share) else 1 end as root_weight,
        trial.customer_value,
        trial.offer_cost,
        trial.contact_cost,
        trial.revenue,
        trial.is_revenue_final,
        trial.paid,
        {% for name in covariates %}
            coalesce(trial.{{ name }}, 0) as {{ name }},
        {% endfor %}
        cast(not trial.is_control as integer) as contacted,
        cast(trial.retained as integer) as retained,
        avg(cast(trial.retained as integer)) over (partition by arms.arm, trial.list_age_days) as usual_retention
    from trial
    inner join arms on coalesce(trial.offer, trial.arm) = arms.arm or trial.is_control
    where trial.offer_chances is null or {{ churn.json_number('trial.offer_chances', 'arms.arm') }} > 0
),

measured as (
    select
        comparisons.*,
        measures.measure,
        measures.measure not in ('retention', 'projection') as is_observed,
        case measures.measure when 'retention' then 1 when 'projection' then comparisons.customer_value else 0 end
            as stake,
        case measures.measure
            when 'retention' then comparisons.retained
            -- Less the week's usual retention, or a few large customers falling in one arm would pass for an effect.
            when 'projection'
                then
                    comparisons.customer_value * (comparisons.retained - comparisons.usual_retention)
                    - comparisons.contacted * (comparisons.retained * comparisons.offer_cost + comparisons.contact_cost)
            when 'revenue' then comparisons.revenue
            when 'profit' then {{ observed_profit }}
            when 'final profit' then case when comparisons.is_revenue_final then {{ observed_profit }} end
        end as outcome
    from comparisons
    cross join (values ('retention'), ('projection'), ('revenue'), ('profit'), ('final profit')) as measures (measure)
),

centred as (
    select
        *,
        {% for name in covariates %}
            root_weight * cast(is_observed as integer) * ({{ name }} - avg({{ name }}) over one_week) as {{ name }}_0,
        {% endfor %}
        1 / count(*) over one_week as leverage_0,
        avg(contacted) over one_week as contact_share,
        root_weight * (contacted - avg(contacted) over one_week) as arm_0,
        root_weight * (outcome - avg(outcome) over one_week) as outcome_0
    from measured
    where outcome is not null
    window one_week as (partition by arm, measure, list_age_days, round(chance, 9))
    -- A week with only one arm compares nothing.
    qualify arm_0 <> 0
),

-- Spend before the draw owes nothing to the arm, and explains much of what follows. Each step takes one measure of it
-- out of the rest, which comes to the same as a regression on all. A few rows are too few to fit it on.
{% for name in covariates %}
    {% set before, after = loop.index0, loop.index %}
    {% set covariate = name ~ '_' ~ before %}
    adjusted_{{ after }} as (
        select
            *,
            case
                when
                    count(*) over one_effect >= 50
                    and sum({{ covariate }} * {{ covariate }}) over one_effect
                    > 1e-9 * sum({{ name }} * {{ name }}) over one_effect
                    then {{ covariate }} / sum({{ covariate }} * {{ covariate }}) over one_effect
                else 0
            end as pull_{{ after }},
            {% for other in covariates[after:] + ['arm', 'outcome'] %}
                {{ other }}_{{ before }}
                - pull_{{ after }} * sum({{ covariate }} * {{ other }}_{{ before }}) over one_effect
                    as {{ other }}_{{ after }},
            {% endfor %}
            leverage_{{ before }} + pull_{{ after }} * {{ covariate }} as leverage_{{ after }}
        from {{ 'centred' if loop.first else 'adjusted_' ~ before }}
        window one_effect as (partition by arm, measure)
    ),
{% endfor %}

fitted as (
    select
        *,
        sum(arm_3 * arm_3) over one_effect as information,
        sum(arm_0 * arm_0) over one_effect as plain_information,
        sum(arm_3 * outcome_3) over one_effect / sum(arm_3 * arm_3) over one_effect as effect
    from adjusted_3
    window one_effect as (partition by arm, measure)
),

residuals as (
    select
        *,
        (outcome_3 - effect * arm_3) / information / sqrt(greatest(1 - leverage_3 - arm_3 * arm_3 / information, 1e-6))
            as residual
    from fitted
),

-- A customer's listings move together, so their pulls on the estimate are added before they are squared.
influences as (
    select
        arm,
        measure,
        sum(arm_3 * residual) as influence,
        count(*) filter (where revenue > 0 and contacted = 1) as contacts_who_spent,
        count(*) filter (where revenue > 0 and contacted = 0) as controls_who_spent,
        sum(contact_share * (1 - contact_share) * power(root_weight * residual, 2) * cast(is_observed as integer))
            as pooled_variance
    from residuals
    group by arm, measure, customer_key
),

-- An arm in which few have spent seems surer than it is. Both arms pooled show what it might have held.
variances as (
    select
        arm,
        measure,
        greatest(
            sum(influence * influence),
            case when least(sum(contacts_who_spent), sum(controls_who_spent)) < 20 then sum(pooled_variance) end
        ) as variance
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
        sum(contacted * root_weight * arm_0 * retained / plain_information) as contact_retention,
        sum((contacted - 1) * root_weight * arm_0 * retained / plain_information) as control_retention,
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
