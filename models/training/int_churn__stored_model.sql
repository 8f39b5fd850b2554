{% set trained = churn.models_in('inputs', 'history', 'features', 'examples', 'gates', 'training') %}
{% set is_whole = not churn.left_out(trained) and not churn.is_on_partial_data() %}

{# It comes last, so that a build which stops halfway leaves no model beside another model's metrics. #}
{% set waits_for = ['metrics', 'reference_values', 'importances', 'contributions', 'column_profile', 'returns']
    + ['deciles', 'held_out_effects']
    + (['held_out_revenue'] if churn.is_dated() else [])
    + (['horizon_guide'] if churn.has_events() else [])
    + (['backtest_scores'] if churn.has_backtest() else [])
    + (['search_repeats', 'search_methods', 'pass_comparison'] if churn.is_full_search() else []) %}
{% for name in waits_for %}
    {% do ref('churn', 'int_churn__' ~ name) %}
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
    training.as_of_date as trained_as_of_date,
    fitted.first_date as first_fitted_date,
    fitted.last_date as last_fitted_date,
    {{ churn.text(tojson(churn.training_settings())) }} as settings,
    {{ churn.setting('backtest_snapshots') }} as backtest_snapshots,
    '{{ churn.example_sql_digest() }}' as example_sql_digest,
    '{{ churn.training_digest() if is_whole else "partial" }}' as training_digest
from {{ ref('churn', 'int_churn__models') }} as models
cross join {{ ref('churn', 'int_churn__training_start') }} as training
cross join fitted
where models.stage = 'live'
