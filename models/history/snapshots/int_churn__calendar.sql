{% do ref('churn', 'int_churn__training_start') %}
{{ config(enabled=churn.is_dated()) }}

{% set horizon_days = churn.setting('horizon_days') %}
{# Whole weeks keep the weekday. Four apart suit a month's horizon; closer ones would repeat the same labels. #}
{% set step_days = 7 * ([(horizon_days / 7) | round(0, 'ceil'), [4, horizon_days // 28] | max] | min | int) %}

with coverage as (
    select
        *,
        {{ horizon_days }} as horizon_days,
        {{ horizon_days }} + late_days as wait_days
    from {{ ref('churn', 'int_churn__coverage') }}
),

-- Each split waits for the labels of the one before.
days_back as (
    select
        'test' as split,
        wait_days as age,
        cast(null as integer) as needed_history_days
    from coverage
    union all
    select
        'validation' as split,
        2 * wait_days as age,
        cast(null as integer) as needed_history_days
    from coverage
    union all
    select
        'train' as split,
        3 * coverage.wait_days + steps.n * {{ step_days }} as age,
        case when steps.n = 0 then {{ churn.least_history_days() }} else {{ churn.setting('active_days') }} end
            as needed_history_days
    from coverage
    cross join {{ churn.numbers(0, 5) }} as steps
),

planned as (
    select
        'live' as split,
        as_of_date as snapshot_date
    from coverage
    {% for split, days in (churn.setting('snapshots') or {}).items() %}
        {% for day in days %}
            union all
            select
                '{{ split }}' as split,
                {{ churn.date_literal(day) }} as snapshot_date
        {% endfor %}
    {% endfor %}
    union all
    select
        days_back.split,
        {{ churn.add_days('coverage.as_of_date', '-days_back.age') }} as snapshot_date
    from days_back
    cross join coverage
    where
        {{ not churn.setting('snapshots') }}
        and (
            days_back.needed_history_days is null
            or {{ churn.days_between('coverage.first_date', 'coverage.as_of_date') }} - days_back.age
            >= days_back.needed_history_days
        )
)

select
    planned.split,
    planned.snapshot_date,
    coverage.horizon_days,
    {{ churn.add_days('planned.snapshot_date', '-coverage.blind_days') }} as cutoff_date,
    {{ churn.add_days('planned.snapshot_date', 'coverage.wait_days') }} as label_final_date,
    label_final_date <= coverage.as_of_date as is_label_final
from planned
cross join coverage
