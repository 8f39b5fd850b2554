{{ config(enabled=churn.is_dated()) }}

{% set horizon_days = churn.setting('horizon_days') %}
{% set active_days = churn.setting('active_days') %}
{# Whole weeks keep the weekday. Four apart suit a month's horizon; closer ones would repeat the same labels. #}
{% set step_days = 7 * ([(horizon_days / 7) | round(0, 'ceil'), [4, horizon_days // 28] | max] | min | int) %}

with coverage as (
    select
        *,
        {{ horizon_days }} + late_days as wait_days
    from {{ ref('churn', 'int_churn__coverage') }}
),

planned as (
    select
        'live' as split,
        as_of_date as snapshot_date
    from coverage
    {% if churn.setting('snapshots') %}
        {% for split, days in churn.setting('snapshots').items() %}
            {% for day in days %}
                union all
                select
                    '{{ split }}' as split,
                    {{ churn.date_literal(day) }} as snapshot_date
            {% endfor %}
        {% endfor %}
    {% else %}
        union all
        select
            'test' as split,
            {{ churn.add_days('as_of_date', '-wait_days') }} as snapshot_date
        from coverage
        union all
        select
            'validation' as split,
            {{ churn.add_days('as_of_date', '-2 * wait_days') }} as snapshot_date
        from coverage
        union all
        {% set day = churn.add_days('coverage.as_of_date', '-3 * coverage.wait_days - steps.n * ' ~ step_days) %}
        select
            'train' as split,
            {{ day }} as snapshot_date
        from coverage
        cross join {{ churn.numbers(0, 5) }} as steps
        where
            {{ churn.days_between('coverage.first_date', day) }}
            >= case when steps.n = 0 then {{ churn.least_history_days() }} else {{ active_days }} end
    {% endif %}
)

select
    planned.split,
    planned.snapshot_date,
    {{ churn.add_days('planned.snapshot_date', '-coverage.blind_days') }} as cutoff_date,
    {{ churn.add_days('planned.snapshot_date', 'coverage.wait_days') }} as label_final_date,
    label_final_date <= coverage.as_of_date as is_label_final
from planned
cross join coverage
