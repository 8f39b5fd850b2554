with splits as (
    select
        split,
        snapshot_date,
        count(*) as customers,
        count(*) filter (where is_fitted) as fitted_customers,
        sum(cast(churned as integer)) as churners
    from {{ ref('churn', 'int_churn__example_context') }}
    group by split, snapshot_date
)

select
    splits.split,
    splits.snapshot_date,
    {% if churn.is_dated() %}
        {{ churn.add_days('splits.snapshot_date', '-calendar.active_days') }} as active_from_date,
        {{ churn.add_days('splits.snapshot_date', 'calendar.horizon_days') }} as label_until_date,
    {% else %}
        cast(null as date) as active_from_date,
        cast(null as date) as label_until_date,
    {% endif %}
    splits.customers,
    splits.fitted_customers,
    cast(splits.churners as bigint) as churners,
    splits.churners / splits.customers as churn_rate
from splits
{% if churn.is_dated() %}
    inner join {{ ref('churn', 'int_churn__calendar') }} as calendar
        on splits.split = calendar.split and splits.snapshot_date = calendar.snapshot_date
{% endif %}
