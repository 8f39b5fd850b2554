{% for name in churn.marts() if name != 'run' %}
    {% do ref('churn', 'churn_' ~ name) %}
{% endfor %}

with fitted as (
    select
        min(snapshot_date) as first_date,
        max(snapshot_date) as last_date
    from {{ ref('churn', 'int_churn__example_context') }}
    where is_fitted
)

select
    models.model_id,
    models.model_name,
    recording.as_of_date as trained_as_of_date,
    fitted.first_date as first_fitted_date,
    fitted.last_date as last_fitted_date,
    {{ churn.text(tojson(churn.training_settings())) }} as settings,
    {{ churn.setting('backtest_snapshots') }} as backtest_snapshots,
    '{{ churn.feature_sql_digest() }}' as feature_sql_digest,
    '{{ churn.training_digest() }}' as training_digest
from {{ ref('churn', 'int_churn__models') }} as models
cross join {{ ref('churn', 'int_churn__recording') }} as recording
cross join fitted
where models.stage = 'live'
