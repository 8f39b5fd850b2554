{# A model's rows as they were last built, or none. A ref to a later model would make a cycle. #}
{% macro stored_rows(name, columns='*') %}
    {% if not execute %}
        {{ return([]) }}
    {% endif %}
    {% set node = graph.nodes['model.churn.' ~ name] %}
    {% set relation = api.Relation.create(node.database, node.schema, node.alias) %}
    {{ return(churn.fetch(relation, 'select ' ~ columns ~ ' from ' ~ relation)) }}
{% endmacro %}


{# What must not change between training and scoring: every setting but those of the list, and the inputs' roles. #}
{% macro training_settings() %}
    {% set settings = {} %}
    {% for name in churn.setting_definitions() if name not in [
        'as_of', 'customer_value', 'margin', 'save_rate', 'offer_cost', 'contact_cost', 'capacity', 'control_share',
        'cooldown_days', 'control_arm', 'record', 'record_dir', 'backtest_snapshots', 'output_dir', 'unit_tests',
    ] %}
        {% do settings.update({'churn_' ~ name: churn.setting(name)}) %}
    {% endfor %}
    {% for name in churn.learning_inputs() %}
        {% do settings.update({
            name: 'set' if churn.has_input(name) else none, name ~ '_columns': var(name ~ '_columns', none) or none
        }) %}
    {% endfor %}
    {{ return(fromjson(tojson(settings))) }}
{% endmacro %}


{# Changes with the definition of any feature. Contact features come and go with the record, so they are left out. #}
{% macro feature_sql_digest() %}
    {% if not churn.is_dated() %}
        {{ return('') }}
    {% endif %}
    {% set plan = churn.feature_plan() %}
    {% do plan.update({'has_contacts': false}) %}
    {{ return(local_md5(churn.features(churn.replay_inputs('given'), 'given_population', plan).split() | join(' '))) }}
{% endmacro %}


{# Changes if a later build got as far as replacing the catalog or the models. #}
{% macro training_digest() %}
    {% set parts = [] %}
    {% for row in churn.stored_rows('int_churn__feature_catalog', 'feature, label, kind, dropped_because')
        + churn.stored_rows('int_churn__models', 'stage, model_name, model_id') %}
        {% do parts.append(row.values() | join(' ')) %}
    {% endfor %}
    {{ return(local_md5(parts | sort | join(' '))) }}
{% endmacro %}


{# Stops a scoring-only build before it has touched anything. gate_churn__stored_model goes on to the features. #}
{% macro refuse_unless_stored_model_fits() %}
    {% set stored = churn.stored_rows('int_churn__stored_model') | first %}
    {% set problems = [] %}
    {% if not stored %}
        {% do problems.append('The warehouse holds no stored model.') %}
    {% elif stored.training_digest != churn.training_digest() %}
        {% do problems.append('A build that began to replace the stored model did not finish.') %}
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

    {# These would be rebuilt from the live snapshot alone. #}
    {% for id in selected_resources if id.startswith('model.churn.') and 'churn_scoring' not in graph.nodes[id].tags %}
        {{ exceptions.raise_compiler_error(
            graph.nodes[id].name ~ ' cannot be built without training. To score from the stored model, run'
            ~ ' dbt build --select tag:churn_scoring'
        ) }}
    {% endfor %}
{% endmacro %}
