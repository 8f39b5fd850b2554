-- Recorded scores whose windows have closed, labelled over the horizon that each was made for.
{% set recorded_scores = ref('churn', 'base_churn__recorded_scores') %}

{% if churn.is_dated() %}
    {% set stand_ins = dict(
        churn.history_inputs(), int_churn__calendar='closed_dates', int_churn__population=recorded_scores
    ) %}

    with closed_dates as (
        select distinct
            scores.snapshot_date,
            scores.horizon_days,
            true as is_label_final
        from {{ recorded_scores }} as scores
        inner join {{ ref('churn', 'int_churn__coverage') }} as coverage
            on
                scores.snapshot_date >= coverage.first_date
                {% if churn.has_subscriptions() %}
                    -- The grace period may have grown since.
                    and {{ churn.add_days('scores.snapshot_date', 'scores.horizon_days + coverage.renewal_wait_days') }}
                    <= coverage.as_of_date
                {% endif %}
                and {{ churn.add_days('scores.snapshot_date', 'scores.horizon_days + scores.late_days') }}
                <= coverage.as_of_date
    ),

    labelled as ({{ churn.rerun('int_churn__labels', stand_ins) }})

    select
        customer_id,
        snapshot_date,
        model_id,
        arm,
        churn_probability,
        churned
    from labelled
    -- A date on which every customer scored was lost belongs to some other data set.
    where snapshot_date in (
        select stayers.snapshot_date from labelled as stayers
        where not stayers.churned
    )
{% else %}
    select
        *,
        false as churned
    from {{ recorded_scores }}
    where false
{% endif %}
