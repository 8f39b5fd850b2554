{#
    What `macro(*varargs)` gives, worked out once while a node compiles: dbt hands each its own copy of `model`.
    Only for what other nodes hold, which cannot change meanwhile. Callers share the answer, so none may change it.
#}
{% macro remembered(key, macro) %}
    {% set answers = model.setdefault('churn_answers', {}) if model is mapping else {} %}
    {% if key not in answers %}
        {% do answers.update({key: macro(*varargs)}) %}
    {% endif %}
    {{ return(answers[key]) }}
{% endmacro %}
