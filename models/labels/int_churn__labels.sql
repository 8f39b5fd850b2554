{{ config(enabled=churn.is_dated()) }}

with labelled_population as (
    select * from {{ ref('churn', 'int_churn__population') }}
    where snapshot_date in (
        select calendar.snapshot_date from {{ ref('churn', 'int_churn__calendar') }} as calendar
        where calendar.is_label_final
    )
)

select * from ({{ churn.labels(churn.history_inputs(), 'labelled_population') }}) as labels
