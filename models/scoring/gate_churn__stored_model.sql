{% set live_examples = ref('churn', 'int_churn__live_examples') %}
{% set recording = ref('churn', 'int_churn__recording') %}
{# Scoring reads this to check the stored model, so it must be stored with it. #}
{% do ref('churn', 'int_churn__training_start') %}
{# And a scoring-only build must have loaded the libraries before it scores. #}
{% do ref('churn', 'int_churn__environment') %}
{% set remedy = ' Retrain: run dbt build without a selector.' %}
{% set contact_features = churn.node_of('int_churn__contact_features').get('columns', []) %}
{% set is_contact_feature = churn.is_one_of('built.feature', contact_features) %}
{# Without a ref, so that a full build scores while its held-out rows are still being measured. #}
{% set stored = churn.stored_rows('int_churn__stored_model') | first if churn.left_out(['int_churn__stored_model']) %}
{% set sql_digest = churn.example_sql_digest() if stored or not execute %}

{% set built = [] %}
{% for name, kind in churn.column_kinds(live_examples).items() if name not in churn.reserved_names() %}
    {% do built.append([name, churn.feature_kind(kind)]) %}
{% endfor %}

with trained as (
    select * from {{ ref('churn', 'int_churn__feature_catalog') }}
),

built as (
    {{ churn.text_rows(['feature', 'kind'], built) }}
),

differences as (
    select
        coalesce(trained.label, built.feature) || case
            when built.feature is null then ' is missing'
            when trained.feature is null then ' is new'
            else ' has changed type'
        end as difference
    from trained
    full join built on trained.feature = built.feature
    where
        (built.feature is null or trained.feature is null or trained.kind is distinct from built.kind)
        -- The first recorded contact adds features that the stored model has no need of.
        and (trained.feature is not null or not {{ is_contact_feature }})
),

changes as (
    select {{ churn.listing('difference') }} as differences from differences
),

scored as (
    select
        count(*) as customers,
        count(*) - count(distinct customer_id) as repeats
    from {{ live_examples }}
)

select
    'error' as severity,
    'features' as subject,
    'The features no longer match the stored model: '
    || coalesce(differences, 'the SQL of the population, the label or a feature has changed')
    || '.{{ remedy }}' as message
from changes
where differences is not null or {{ true if stored and stored.example_sql_digest != sql_digest else false }}

union all
select
    'error' as severity,
    'live rows' as subject,
    case
        when customers = 0 then 'There is nobody to score. Check the inputs and churn_as_of.'
        else 'Custom features must return one row per customer_id and snapshot_date, and ' || repeats || ' repeat.'
    end as message
from scored
where customers = 0 or repeats > 0

{% if stored and churn.is_scoring_only() %}
    {% set trained_as_of = churn.date_literal(stored.trained_as_of_date) %}
    union all
    select
        case when as_of_date < {{ trained_as_of }} then 'error' else 'note' end as severity,
        'stored model' as subject,
        'Scoring with the stored model {{ stored.model_id }}' || coalesce(', trained as of ' || {{ trained_as_of }}, '')
        || case
            when as_of_date < {{ trained_as_of }}
                then ', which has seen what followed ' || as_of_date || '.{{ remedy }}'
            else '.'
        end as message
    from {{ recording }}
{% endif %}
