{# Every fit reads this, so none starts importing before the libraries are loaded. #}
{% do ref('churn', 'int_churn__environment') %}
{% set features = churn.example_features() %}

with descriptions as (
    select * from {{ ref('churn', 'int_churn__feature_descriptions') }}
),

examples as (
    select * from {{ ref('churn', 'churn_examples') }}
),

sizes as (
    select
        count(distinct customer_id) filter (where split = 'train' and is_fitted) as training_customers,
        count(distinct customer_id) as customers
    from {{ ref('churn', 'int_churn__example_context') }}
),

variation as (
    select
        'varies' as customer_id,
        {% for name in features %}
            {% set column = churn.quoted(name) %}
            case
                when count({{ column }}) = 0 then 'empty'
                when count({{ column }}) = count(*) and min({{ column }}) = max({{ column }}) then 'constant'
                else 'varies'
            end as {{ column }},
        {% endfor %}
        count(*) as churned
    from examples
    where split = 'train'
),

variation_by_feature as (
    select * from variation
    unpivot (verdict for feature in ({% for name in features %}{{ churn.quoted(name) }}, {% endfor %}customer_id))
),

given_values as (
    select
        feature,
        count(distinct value_number) + count(distinct value_text) as distinct_values,
        sum(churners + stayers) filter (where value_number is not null or value_text is not null)
        / sum(churners + stayers) as filled_share,
        bool_or(value_text like '% %') as has_spaces,
        bool_and(value_number = floor(value_number)) as is_whole,
        max(value_number) - min(value_number) + 1 as value_span
    from {{ ref('churn', 'int_churn__given_values') }}
    where split = 'train'
    group by feature
),

judged as (
    select
        descriptions.*,
        given_values.distinct_values / nullif(sizes.training_customers * given_values.filled_share, 0)
            as distinct_share,
        case
            when descriptions.user_choice = 'exclude' then 'listed in churn_exclude_features'
            when descriptions.user_choice = 'ended' then 'ended, as churn_closures says'
            when descriptions.kind is null then 'neither a number nor text'
            when variation_by_feature.verdict <> 'varies' then variation_by_feature.verdict
            when descriptions.origin = 'dimension' then null
            when descriptions.user_choice = 'allow' or given_values.distinct_values < 20 then null
            when descriptions.kind = 'category' and distinct_share > 0.5
                then
                    case
                        when distinct_share > 0.99 and given_values.filled_share > 0.99 and not given_values.has_spaces
                            then 'an id'
                        else 'free text'
                    end
            when descriptions.origin <> 'given' or not given_values.is_whole or distinct_share < 0.99 then null
            when given_values.filled_share = 1 and given_values.value_span <= 1.1 * sizes.customers then 'a row number'
            when regexp_extract(descriptions.label, '(^|[^A-Za-z])(?i:id|key)$|[a-z](Id|ID)$', 0) <> '' then 'an id'
        end as dropped_because
    from descriptions
    inner join variation_by_feature on descriptions.feature = variation_by_feature.feature
    left join given_values on descriptions.feature = given_values.feature
    cross join sizes
)

select
    feature,
    label,
    name,
    kind,
    origin,
    theme,
    title,
    wording,
    user_choice,
    dropped_because
from judged
