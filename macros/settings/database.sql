{% macro is_in_database(location) %}
    {{ return(modules.re.match('\\s*database\\s*\\(', location | string) is not none) }}
{% endmacro %}


{# What stands between the quotes of database('schema.table'). Python splits it, and quotes each part. #}
{% macro database_table(name, location) %}
    {% set call = modules.re.fullmatch('database\\s*\\(\\s*([\'"])(.+)\\1\\s*\\)', location) %}
    {% if not call %}
        {{ churn.reject_setting(name, location, "written like database('schema.table')") }}
    {% endif %}
    {{ return(call[2]) }}
{% endmacro %}


{# The names of the settings that use the database. #}
{% macro database_settings() %}
    {% set names = ['churn_database_schema'] if churn.setting('database_schema') else [] %}
    {% for name in churn.input_names() if churn.is_in_database(var(name, '')) %}
        {% do names.append(name) %}
    {% endfor %}
    {% for name, table in churn.event_tables().items() if churn.is_in_database(table.source) %}
        {% do names.append('churn_events.' ~ name) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}
