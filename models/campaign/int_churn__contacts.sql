{{ config(materialized='churn_light_view') }}

select * from {{ ref('churn', 'base_churn__recorded_listings') }}
union all
select * from {{ ref('churn', 'int_churn__new_entry') }}
where arm is not null
