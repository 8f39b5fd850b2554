{{ config(enabled=churn.is_dated()) }}

{% set given = churn.replay_inputs('given') %}
{% set query %}
    select * from ({{ churn.population(given, 'given_calendar') }}) as population,
        ({{ churn.features(given, 'given_population', churn.feature_plan()) }}) as features,
        ({{ churn.labels(given, 'given_population') }}) as labels
{% endset %}

with outside_reads as (
    {{ churn.outside_reads(query, given.values() | list + ['given_calendar', 'given_population']) }}
)

select
    'error' as severity,
    name as subject,
    'The feature, population or label SQL reads ' || name || ' directly. The replay cannot take the future'
    || ' out of it, so a leak there would go unseen. Read only the macro''s arguments, and bring other data in'
    || ' through churn_events or churn_customers.' as message
from outside_reads
