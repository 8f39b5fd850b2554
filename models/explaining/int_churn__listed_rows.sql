{{ config(materialized='view') }}

select model_rows.*
from {{ ref('churn', 'int_churn__model_rows') }} as model_rows
inner join {{ ref('churn', 'int_churn__listed') }} as listed on {{ churn.same_example('model_rows', 'listed') }}
