{% do ref('churn', 'int_churn__training_start') %}
{{ config(enabled=churn.is_dated()) }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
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
    {% else %}
        union all
        select * from {{ ref('churn', 'int_churn__default_snapshots') }}
    {% endfor %}
)

select
    planned.split,
    planned.snapshot_date,
    {{ churn.windows_at('planned.snapshot_date') }},
    {{ churn.label_final_date('planned.snapshot_date') }} <= coverage.as_of_date as is_label_final
from planned
cross join coverage
