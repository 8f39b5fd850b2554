{% if churn.is_dated() %}
    {% set comparisons = ref('churn', 'int_churn__comparisons') %}
    {% set has_outcomes = not execute or churn.fetch(comparisons, 'distinct is_contact', 'churned is not null') %}

    -- Where there are too many, the newest lists are kept whole.
    with comparisons as (
        select * from {{ comparisons }}
        where churned is not null
        qualify rank() over (partition by offer order by snapshot_date desc) <= {{ churn.setting('max_training_rows') }}
    ),

    listed_cohort as (  -- noqa: ST03
        select distinct
            comparisons.customer_id,
            comparisons.snapshot_date,
            {{ churn.add_days('comparisons.snapshot_date', '-coverage.blind_days') }} as cutoff_date
        from comparisons
        cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
    ),

    features as (
        {% if has_outcomes %}
            {{ churn.rerun('int_churn__features', dict(churn.history_inputs(), int_churn__cohort='listed_cohort')) }}
        {% else %}
            select * from {{ ref('churn', 'int_churn__features') }}
            where false
        {% endif %}
    )

    select
        comparisons.customer_id,
        'trial' as split,
        comparisons.churned,
        -- The end of the key picks the fold, and all of a customer's listings must share one.
        md5(comparisons.customer_id || ' ' || comparisons.snapshot_date) || md5(comparisons.customer_id) as sort_key,
        coalesce(comparisons.segment, segments.segment) as segment,
        comparisons.offer as trial_offer,
        comparisons.is_contact as trial_is_contact,
        comparisons.chance as trial_chance,
        comparisons.churn_probability as trial_risk
    {{ churn.typed_features('features') }}
    from comparisons
    inner join features
        on comparisons.customer_id = features.customer_id and comparisons.snapshot_date = features.snapshot_date
    left join {{ churn.segments_today() }} as segments on comparisons.customer_id = segments.customer_id
{% else %}
    select
        comparisons.*,
        examples.split,
        examples.churned,
        examples.sort_key,
        examples.segment
    {{ churn.typed_features('examples') }}
    from {{ ref('churn', 'int_churn__table_comparisons') }} as comparisons
    inner join {{ ref('churn', 'int_churn__example_rows') }} as examples
        on comparisons.customer_id = examples.customer_id
{% endif %}
