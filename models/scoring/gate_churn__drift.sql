with drifted as (
    select
        *,
        psi >= case when kind = 'score' then 1 else 2 end as is_far
    from {{ ref('churn', 'int_churn__drift') }}
    where status = 'drifted' and not moves_with_calendar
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
    || '{{ "If they are right, retrain: run dbt build without a selector." if churn.is_scoring_only() else "See churn_drift." }}'
        as message
from actionable
having count(*) > 0
