{% macro has_backtest() %}
    {{ return(churn.is_dated() and churn.setting('backtest_snapshots') > 0) }}
{% endmacro %}
