-- The winner of each pass. It exists, empty, in a fast search, since a Python model's refs cannot depend on a var.
{{ config(materialized='churn_light_view') }}

{% if churn.is_full_search() %}
    select
        case search_pass when 1 then 'tuned_full' else 'tuned_reduced' end as model_name,
        repeat_number,
        family,
        settings,
        features,
        fold_kind
    from {{ ref('churn', 'int_churn__passes') }}
    where is_finalist and repeat_number = 1
{% else %}
    select cast(null as string) as model_name
    where false
{% endif %}
