{{ config(enabled=churn.is_dated()) }}

{% set cohort = ref('churn', 'int_churn__revenue_cohort') %}
{% set stand_ins = dict(churn.history_inputs(), int_churn__cohort=cohort) %}
{# The forecast does without the dimensions, which would cost as much again as all its other features. #}
{% if churn.has_dimensions() %}
    {% do stand_ins.update({'int_churn__dimension_features':
        '(select * from ' ~ ref('churn', 'int_churn__dimension_features') ~ ' where false)'}) %}
{% endif %}

{% if churn.revenue_source() or not execute %}
    with features as ({{ churn.rerun('int_churn__features', stand_ins) }})

    select
        cohort.customer_id,
        cohort.snapshot_date,
        cohort.split,
        cohort.churned,
        cohort.sort_key,
        cohort.is_fitted,
        {% for name in churn.revenue_labels() %}
            labels.{{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    {{ churn.typed_features('features') }}
    from {{ cohort }} as cohort
    inner join features on cohort.customer_id = features.customer_id and cohort.snapshot_date = features.snapshot_date
    inner join {{ ref('churn', 'int_churn__revenue_labels') }} as labels
        on cohort.customer_id = labels.customer_id and cohort.snapshot_date = labels.snapshot_date
{% else %}
    select * from {{ cohort }}
{% endif %}
