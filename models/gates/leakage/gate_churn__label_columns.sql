{% set label_names = '^((is|has|will)_)?(churn|churned|churn_label|label|target)([_:][0-9]+)?$' %}

with descriptions as (
    select * from {{ ref('churn', 'int_churn__feature_descriptions') }}
)

select
    'error' as severity,
    label as subject,
    'The feature ' || label || ' is named like the label. List it in churn_exclude_features or,'
    || ' if it was known before the churn, in churn_allow_features.' as message
from descriptions
where
    user_choice is null
    -- A labelled table's own columns are judged on evidence, by the leak screen.
    and {{ 'true' if churn.is_dated() else "origin not like 'given%'" }}
    and regexp_extract(lower(label), '{{ label_names }}', 0) <> ''
