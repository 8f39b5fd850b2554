{# Whether this command scores from the stored model: it selects the scores, and not the training. #}
{% macro selects_scoring_only() %}
    {{ return(
        execute
        and 'model.churn.int_churn__live_scores' in selected_resources
        and 'model.churn.int_churn__models' not in selected_resources
    ) }}
{% endmacro %}


{# The same, as the first model noted it. `dbt retry` selects only what is left, so later models must not ask dbt. #}
{% macro is_scoring_only() %}
    {{ return(
        churn.stored_rows('int_churn__settings') | selectattr('is_scoring_only') | list | length > 0
        and 'model.churn.int_churn__models' not in selected_resources
    ) }}
{% endmacro %}


{# The snapshots that this build needs. #}
{% macro built_calendar() -%}
    {%- set calendar = ref('churn', 'int_churn__calendar') -%}
    {{ "(select * from " ~ calendar ~ " where split = 'live')" if churn.is_scoring_only() else calendar }}
{%- endmacro %}
