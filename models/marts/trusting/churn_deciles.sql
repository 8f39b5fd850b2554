select * from {{ ref('churn', 'int_churn__deciles') }}
