{% set remedy = 'If they are right, retrain: run dbt build without a selector.'
    if churn.is_scoring_only() else 'See churn_drift.' %}

-- Where scores lie close together, a small move is a large PSI. So their average must have moved too.
with drifted as (
    select
        *,
        case when kind = 'score' then psi >= 1 and odds_ratio not between 1 / 2.5 and 2.5 else psi >= 2 end as is_far
    from {{ ref('churn', 'int_churn__drift') }}
    where
        status = 'drifted'
        and not moves_with_calendar
        and coalesce(odds_ratio not between 1 / 1.75 and 1.75, true)
),

-- A model that was just trained has already learned what it can, so only a feature that broke calls for action.
actionable as (
    select * from drifted
    where {{ "is_far or kind = 'score'" if churn.is_scoring_only() else "is_far and kind = 'feature'" }}
)

select
    case when bool_or(is_far) and {{ churn.is_scoring_only() }} then 'error' else 'warning' end as severity,
    'drift' as subject,
    'Today''s customers are unlike those that the model was tested on, in '
    || {{ churn.listing("feature || ' (PSI ' || round(psi, 2) || ')'") }}
    || '. Check the inputs for a change of unit or meaning. '
    || '{{ remedy }}'
        as message
from actionable
having count(*) > 0
