{# What must not change between training and scoring: every setting but those of the list, and the inputs' roles. #}
{% macro training_settings() %}
    {% set settings = {} %}
    {% for name in churn.setting_definitions() if name not in [
        'as_of', 'customer_value', 'margin', 'save_rate', 'offer_cost', 'contact_cost', 'capacity', 'control_share',
        'cooldown_days', 'control_arm', 'record', 'record_dir', 'backtest_snapshots', 'output_dir', 'unit_tests',
        'demo', 'database_schema', 'closures', 'offers', 'budget', 'list_columns', 'list_filter', 'currency',
    ] %}
        {% do settings.update({'churn_' ~ name: churn.setting(name)}) %}
    {% endfor %}
    {% for name in churn.learning_inputs() %}
        {% do settings.update({
            name: 'set' if churn.has_input(name) else none, name ~ '_columns': var(name ~ '_columns', none) or none
        }) %}
    {% endfor %}
    {% for name, table in churn.event_tables().items() %}
        {% do settings.update({'churn_events.' ~ name: {'columns': table.columns, 'passive': table.passive}}) %}
    {% endfor %}
    {% do settings.update({'churn_events': churn.event_tables() | list}) if churn.event_tables() %}
    {{ return(fromjson(tojson(settings))) }}
{% endmacro %}


{#
    Changes with the SQL of the population, the label or any feature, so the leakage gates' verdicts hold for as long as
    it does. Contact features come and go with the record, and are left out.
#}
{% macro example_sql_digest() %}
    {% if not churn.is_dated() %}
        {{ return('') }}
    {% endif %}
    {% set stand_ins = churn.named_inputs('given') %}
    {% do stand_ins.update({'int_churn__calendar': 'given_calendar', 'int_churn__contact_features': 'given_contacts'}) %}
    {{ return(local_md5(churn.rerun('churn_examples', stand_ins).split() | join(' '))) }}
{% endmacro %}


{# Changes once a later command has begun to replace training's tables. #}
{% macro training_digest() %}
    {% set parts = [] %}
    {% for row in churn.stored_rows('int_churn__training_start', 'build_id')
        + churn.stored_rows('int_churn__feature_catalog', 'feature, label, kind, dropped_because')
        + churn.stored_rows('int_churn__models', 'stage, model_name, model_id') %}
        {% do parts.append(row.values() | join(' ')) %}
    {% endfor %}
    {{ return(local_md5(parts | sort | join(' '))) }}
{% endmacro %}


{# Stops a scoring-only build before it reads anything. gate_churn__stored_model goes on to the features. #}
{% macro stop_unless_stored_model_fits() %}
    {% set stored = churn.stored_rows('int_churn__stored_model') | first %}
    {% set problems = [] %}
    {% if not stored %}
        {% set place = 'database' if churn.setting('database_schema') else 'warehouse' %}
        {% do problems.append('The ' ~ place ~ ' holds no stored model.') %}
    {% elif 'example_sql_digest' not in stored %}
        {% do problems.append('The stored model is from another version of churn.') %}
    {% elif stored.training_digest != churn.training_digest() %}
        {% do problems.append('A build that began to replace the stored model did not finish, or ran only in part.') %}
    {% else %}
        {% set trained_with = fromjson(stored.settings) %}
        {% for name, value in churn.training_settings().items() if trained_with.get(name) != value %}
            {% do problems.append(
                name ~ ' is ' ~ tojson(value) ~ ', but the model was trained with ' ~ tojson(trained_with.get(name)) ~ '.'
            ) %}
        {% endfor %}
        {% if churn.setting('backtest_snapshots') not in [0, stored.backtest_snapshots] %}
            {% do problems.append('churn_backtest_snapshots asks for a backtest that the model was built without.') %}
        {% endif %}
    {% endif %}
    {% if problems %}
        {{ exceptions.raise_compiler_error(
            'Refusing to score. ' ~ problems | join(' ') ~ ' Retrain: run dbt build without a selector.'
        ) }}
    {% endif %}
{% endmacro %}
