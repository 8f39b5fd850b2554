{# One row per `keys` of a score_steps relation: AUC, lift and their intervals. #}
{% macro metrics(steps, keys) %}
    {% set top_decile = churn.share_of_step_between(0, churn.last_rank('(all_churners + all_stayers)', 1)) %}

    with sums as (
        select
            {{ keys }},
            max(all_churners) as churners,
            max(all_stayers) as stayers,
            {{ churn.roc_auc() }} as roc_auc,
            sum(step_churners * power({{ churn.share_of_stayers_below() }}, 2)) as churner_squares,
            sum(step_stayers * power({{ churn.share_of_churners_above() }}, 2)) as stayer_squares,
            sum(step_churners * churners_through / (churners_through + stayers_through)) as precision_sum,
            sum(step_churners * power(1 - score, 2) + step_stayers * power(score, 2)) as squared_error,
            sum((step_churners + step_stayers) * score) as probability_sum,
            sum(step_churners * {{ top_decile }}) as top_churners
        from {{ steps }}
        group by {{ keys }}
    ),

    rates as (
        select
            *,
            churners + stayers as customers,
            nullif(churners, 0) / (churners + stayers) as base_rate,
            {{ churn.last_rank('(churners + stayers)', 1) }} as top_customers,
            top_churners / top_customers as top_rate,
            -- DeLong's variance. Rounding can take a true zero just below it.
            1.96 * sqrt(abs(
                (churner_squares / nullif(churners, 0) - power(roc_auc, 2)) / nullif(churners - 1, 0)
                + (stayer_squares / nullif(stayers, 0) - power(roc_auc, 2)) / nullif(stayers - 1, 0)
            )) as auc_margin
        from sums
    ),

    -- Wilson's interval on the top decile's churn rate.
    intervals as (
        select
            *,
            (top_churners + 1.96 * 1.96 / 2) / (top_customers + 1.96 * 1.96) as top_centre,
            1.96 * sqrt(top_churners * (1 - top_rate) + 1.96 * 1.96 / 4) / (top_customers + 1.96 * 1.96) as top_margin,
            case when churners > 0 then least(10, 1 / base_rate) end as lift_ceiling
        from rates
    )

    select
        {{ keys }},
        cast(customers as bigint) as customers,
        cast(churners as bigint) as churners,
        churners / customers as churn_rate,
        probability_sum / customers as mean_probability,
        roc_auc,
        case when auc_margin is not null then greatest(roc_auc - auc_margin, 0) end as roc_auc_low,
        case when auc_margin is not null then least(roc_auc + auc_margin, 1) end as roc_auc_high,
        precision_sum / nullif(churners, 0) as pr_auc,
        squared_error / customers as brier,
        top_rate / base_rate as top_decile_lift,
        (top_centre - top_margin) / base_rate as top_decile_lift_low,
        least((top_centre + top_margin) / base_rate, lift_ceiling) as top_decile_lift_high,
        lift_ceiling as top_decile_lift_ceiling,
        top_churners / nullif(churners, 0) as top_decile_recall
    from intervals
{% endmacro %}
