{# The marts of this run, less their `churn_` prefix. Publishing waits for each, and copies it. #}
{% macro marts() %}
    {% set names = [
        'breakdowns',
        'campaign_results', 'checks', 'contacts', 'contributions', 'curves', 'deciles', 'drift', 'feature_importance',
        'inputs', 'metrics', 'models', 'monitoring', 'outcomes', 'predictions', 'profile', 'profit_curve',
        'ranking_comparison', 'reasons', 'rule_comparison', 'run', 'scores', 'shortlist', 'snapshots', 'what_if',
        'offers', 'qini', 'uplift', 'uplift_groups',
    ] %}
    {% if churn.is_dated() %}
        {% do names.extend(['cohorts', 'forecast_metrics', 'forecasts', 'outlook', 'trends', 'value_check']) %}
    {% endif %}
    {% if churn.has_backtest() %}
        {% do names.append('backtest') %}
    {% endif %}
    {% if churn.has_events() %}
        {% do names.append('horizon_guide') %}
    {% endif %}
    {% if churn.has_subscriptions() %}
        {% do names.extend(['end_reasons', 'notices']) %}
    {% endif %}
    {% if churn.is_full_search() %}
        {% do names.extend([
            'search_ablation', 'search_leaderboard', 'search_methods', 'search_rankings', 'search_repeats',
            'search_summary', 'search_trials',
        ]) %}
    {% endif %}
    {{ return(names) }}
{% endmacro %}
