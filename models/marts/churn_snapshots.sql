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
    split,
    snapshot_date,
    {% if churn.is_dated() %}
        {{ churn.add_days('snapshot_date', -churn.setting('active_days')) }} as active_from_date,
        {{ churn.label_window_end('splits') }} as label_until_date,
    {% else %}
        cast(null as date) as active_from_date,
        cast(null as date) as label_until_date,
    {% endif %}
    customers,
    fitted_customers,
    cast(churners as bigint) as churners,
    churners / customers as churn_rate
from splits
