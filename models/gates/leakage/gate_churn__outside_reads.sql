{{ config(enabled=churn.is_dated()) }}

{% set given = dict(churn.named_inputs('given'), int_churn__calendar='given_calendar') %}
{% set custom_names = ['custom_population'] %}
{% for name in churn.custom_inputs() %}
    {% do custom_names.append(churn.input(name)) %}
{% endfor %}

with outside_reads as (
    select * from ({{ churn.outside_reads(churn.rerun('churn_examples', given), given.values() | list) }}) as ours
    union
    -- The user's SQL once more, alone: among ours, a table of theirs could pass for a CTE of the same name.
    select * from (
        {{ churn.outside_reads(churn.custom_features(), custom_names) }}
    ) as theirs
)

select
    'error' as severity,
    name as subject,
    'The feature, population or label SQL reads ' || name || ' directly. The replay cannot take the future'
    || ' out of it, so a leak there would go unseen. Read only the macro''s arguments and churn.input(),'
    || ' and bring other data in through churn_events or churn_customers.' as message
from outside_reads
