{# The models name DuckDB's light materializations. Here they are dbt-spark's own. #}
{% materialization churn_light_view, adapter='churnspark' %}
    {{ return(materialization_view_spark()) }}
{% endmaterialization %}


{% materialization churn_light_table, adapter='churnspark', supported_languages=['sql', 'python'] %}
    {% if model.language == 'sql' %}
        {{ return(materialization_table_spark()) }}
    {% endif %}
    {# dbt runs Python only for a statement that the materialization itself calls. #}
    {% set existing, table = load_cached_relation(this), this.incorporate(type='table') %}
    {% do run_hooks(pre_hooks) %}
    {% do adapter.drop_relation(existing or table) %}
    {% call statement('main', language='python') %}{{ create_table_as(false, table, compiled_code, 'python') }}{% endcall %}
    {% do apply_grants(table, config.get('grants'), should_revoke(existing, full_refresh_mode=true)) %}
    {% do run_hooks(post_hooks) %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}
