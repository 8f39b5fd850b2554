{# The marts of this run, less their `churn_` prefix. Publishing waits for each, and copies it. #}
{% macro marts() %}
    {% set names = [
        'checks', 'contributions', 'deciles', 'feature_importance', 'inputs', 'metrics', 'models', 'predictions',
        'profile', 'profit_curve', 'ranking_comparison', 'reasons', 'run', 'scores', 'shortlist', 'snapshots', 'what_if',
        'curves', 'rule_comparison',
    ] %}
    {% if churn.has_events() %}
        {% do names.append('horizon_guide') %}
    {% endif %}
    {{ return(names + churn.search_marts()) }}
{% endmacro %}
