{% set is_scoring_only = churn.is_scoring_only() %}
{% set stored = churn.stored_rows('int_churn__stored_model') | first if is_scoring_only else {} %}
{% set digest = churn.feature_sql_digest() %}
{% set remedy = ' Retrain: run dbt build without a selector.' %}
{% set catalog = [] %}
{% for row in churn.stored_rows('int_churn__feature_catalog') if is_scoring_only %}
    {% do catalog.append([row.feature, row.label, row.kind]) %}
{% endfor %}

with trained as (
    {{ churn.text_rows(['feature', 'label', 'kind'], catalog) }}
),

differences as (
    select
        coalesce(built.label, trained.label) || case
            when built.feature is null then ' is missing'
            when trained.feature is null then ' is new'
            else ' has changed type'
        end as difference
    from trained
    full join {{ ref('churn', 'int_churn__feature_descriptions') }} as built
        on trained.feature = built.feature and trained.label = built.label
    where
        {{ is_scoring_only }}
        and (built.feature is null or trained.feature is null or trained.kind is distinct from built.kind)
        -- The first recorded contact adds features that the stored model has no need of.
        and not (trained.feature is null and built.origin = 'built in' and built.theme = 'contacts')
)

select
    'error' as severity,
    'features' as subject,
    'The features no longer match the stored model: ' || coalesce(
        {{ churn.listing('difference') }}, 'the SQL that defines them has changed'
    ) || '.{{ remedy }}' as message
from differences
having count(*) > 0 or {{ is_scoring_only and stored.feature_sql_digest != digest }}

{% set trained_as_of = churn.date_literal(stored.get('trained_as_of_date')) %}
union all
select
    case when as_of_date < {{ trained_as_of }} then 'error' else 'note' end as severity,
    'stored model' as subject,
    'Scoring with the stored model {{ stored.get("model_id") }}'
    || coalesce(', trained as of ' || {{ trained_as_of }}, '') || case
        when as_of_date < {{ trained_as_of }} then ', which has seen what followed ' || as_of_date || '.{{ remedy }}'
        else '.'
    end as message
from {{ ref('churn', 'int_churn__recording') }}
where {{ is_scoring_only }}
