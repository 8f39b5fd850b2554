select
    contributions.customer_id,
    catalog.label as feature,
    contributions.value_number,
    contributions.value_text,
    contributions.contribution
from {{ ref('churn', 'int_churn__contributions') }} as contributions
inner join {{ ref('churn', 'int_churn__feature_catalog') }} as catalog on contributions.feature = catalog.feature
