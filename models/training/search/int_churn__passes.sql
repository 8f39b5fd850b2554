{{ config(enabled=churn.is_full_search(), materialized='churn_light_view') }}

select * from {{ ref('churn', 'int_churn__first_pass') }}
union all
select * from {{ ref('churn', 'int_churn__second_pass') }}
