{{ config(enabled=churn.is_full_search(), materialized='view') }}

select * from {{ ref('churn', 'int_churn__first_pass') }}
union all
select * from {{ ref('churn', 'int_churn__second_pass') }}
