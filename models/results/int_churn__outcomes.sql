-- Recorded scores whose windows have closed, labelled over the horizon that each was made for.
{% set recorded_scores = ref('churn', 'base_churn__recorded_scores') %}

{% if churn.is_dated() %}
    {% set inputs = churn.history_inputs() %}
    {% set horizons = churn.fetch(recorded_scores, 'select distinct horizon_days from ' ~ recorded_scores)
        | map(attribute='horizon_days') | map('int') | sort %}

    with closed as (
        select scores.*
        from {{ recorded_scores }} as scores
        inner join {{ ref('churn', 'int_churn__coverage') }} as coverage
            on
                scores.snapshot_date >= coverage.first_date
                and {{ churn.add_days('scores.snapshot_date', 'scores.horizon_days + scores.late_days') }}
                <= coverage.as_of_date
    ),

    labels as (
        select
            customer_id,
            snapshot_date,
            false as churned
        from closed
        where false
        {% for days in horizons %}
            union all
            select * from (
                {{ churn.labels(inputs, '(select * from closed where horizon_days = ' ~ days ~ ')', days) }}
            ) as one_horizon
        {% endfor %}
    )

    select
        closed.*,
        labels.churned
    from closed
    inner join labels on closed.customer_id = labels.customer_id and closed.snapshot_date = labels.snapshot_date
    -- A date on which every customer scored was lost belongs to some other data set.
    qualify bool_or(not labels.churned) over (partition by closed.snapshot_date)
{% else %}
    select
        *,
        false as churned
    from {{ recorded_scores }}
    where false
{% endif %}
