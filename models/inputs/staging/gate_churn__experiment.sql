{{ config(enabled=churn.has_input('churn_experiment')) }}

with trial as (
    select * from {{ ref('churn', 'stg_churn__experiment') }}
),

arms as (
    select
        count(*) filter (where is_control) as controls,
        count(*) filter (where not is_control) as others,
        coalesce(substr({{ churn.listing('arm') }}, 1, 200), 'none') as arm_names
    from (
        select distinct
            arm,
            is_control
        from trial
        where arm is not null
    ) as named
)

select
    'error' as severity,
    'churn_control_arm' as subject,
    'churn_experiment needs one arm called ' || {{ churn.text(churn.setting('control_arm')) }}
    || ', and another to compare. Its arms are: ' || arm_names
    || '. Set churn_control_arm to the one that was left alone.' as message
from arms
where controls <> 1 or others = 0

union all
select
    'warning' as severity,
    'churn_experiment' as subject,
    'Left out ' || count(*) || ' rows of churn_experiment that have no arm or no outcome.'
    || ' If that has to do with the arm, the gain is biased.' as message
from trial
where arm is null or retained is null
having count(*) > 0

union all
select
    'warning' as severity,
    'churn_experiment' as subject,
    sum(copies) || ' rows of churn_experiment repeat another to the cent, and each counts as a listing of its own.'
    || ' If they are copies, take them out.' as message
from (
    select count(*) - 1 as copies
    from trial
    where customer_id is not null and revenue <> 0
    group by customer_id, arm, retained, revenue
) as repeated
having sum(copies) > 0
