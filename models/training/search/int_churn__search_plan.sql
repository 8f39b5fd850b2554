{{ config(enabled=churn.is_full_search()) }}

select
    {{ churn.setting('search_trials') }} as trials,
    {{ churn.setting('search_repeats') }} as repeats,
    cast({{ churn.number_setting('search_rows') }} as integer) as sample_rows,
    {% if churn.is_dated() %}
        (
            select max({{ churn.days_between('calendar.snapshot_date', 'calendar.label_final_date') }})
            from {{ ref('churn', 'int_churn__calendar') }} as calendar
        ) as label_gap_days,
    {% else %}
        cast(null as integer) as label_gap_days,
    {% endif %}
    (
        select count(*) from {{ ref('churn', 'int_churn__feature_catalog') }} as catalog
        where catalog.dropped_because is null
    ) as feature_count,
    count(*) as training_rows
from {{ ref('churn', 'int_churn__example_context') }}
where split = 'train'
