{#
    What the inputs hold, and so which features to build beyond the fixed ones: the measures,
    event types and attributes, each with its column names. `described` is their catalog entry.
#}
{% macro feature_plan() %}
    {{ return(churn.remembered('feature_plan', churn.new_feature_plan)) }}
{% endmacro %}


{% macro new_feature_plan() %}
    {% set plan = {'event_columns': [], 'measures': [], 'event_types': [], 'described': []} %}
    {% set taken = churn.built_in_features() | map(attribute='feature') | list + churn.reserved_names() %}
    {% set attributes = churn.user_columns(ref('churn', 'base_churn__customers'), churn.customer_roles(), taken) %}
    {% set has_history = 'valid_from' in churn.column_kinds(ref('churn', 'base_churn__customers')) %}

    {% do plan.update({'attributes': []}) %}
    {% for attribute in attributes if has_history or churn.is_listed(attribute.source, 'static_attributes') %}
        {% do plan.attributes.append(attribute) %}
        {% do plan.described.append(churn.describe_user_column(attribute)) %}
    {% endfor %}

    {% if churn.has_events() %}
        {% do plan.event_columns.extend(churn.column_kinds(ref('churn', 'base_churn__events'))) %}
        {% for name in plan.event_columns if name not in churn.event_roles() %}
            {% do plan.measures.append(churn.planned_columns(name, plan, taken, [
                ('recent', '_30', '{name} in the last 30 days: {value}', none),
                ('daily', '_per_active_day', '{name} per active day: {value}', none),
            ])) %}
            {% do plan.measures[-1].update({'alias': 'measure_' ~ loop.index}) %}
        {% endfor %}
        {% set event_types = ref('churn', 'int_churn__event_types') %}
        {% for type in churn.fetch(event_types) | sort(attribute='frequency_rank') %}
            {% do plan.event_types.append(churn.planned_columns(type.event_type, plan, taken, [
                ('recent', '_count_30', '{name}: {value:time} in the last 30 days', none),
                ('yearly', '_count_365', '{name}: {value:time} in the last year', none),
                ('recency', '_recency_days', '{name}: last seen {value:day} ago', '{name}: never seen'),
            ])) %}
        {% endfor %}
    {% endif %}
    {% do plan.update({'has_contacts': churn.has_recorded_contacts()}) %}
    {{ return(plan) }}
{% endmacro %}


{# The features that the YAML of the models in features/ describes, with how each reads as a reason. #}
{% macro built_in_features() %}
    {% set features = [] %}
    {% for name in churn.models_in('features') %}
        {% for column in churn.node_of(name).columns.values() if 'theme' in column.config.meta %}
            {% do features.append(dict(column.config.meta, feature=column.name, origin='built in')) %}
        {% endfor %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


{% macro has_recorded_contacts() %}
    {% set listings = ref('churn', 'base_churn__recorded_listings') %}
    {{ return(churn.fetch(listings, 'distinct arm', "arm = 'contact'") | length > 0) }}
{% endmacro %}


{# Names the columns built from one measure or event type, and describes them in `plan`. #}
{% macro planned_columns(source, plan, taken, variants) %}
    {% set columns = {'source': source} %}
    {% for key, suffix, phrase, phrase_if_missing in variants %}
        {% do columns.update({key: churn.unused_name(source ~ suffix, taken)}) %}
        {% do plan.described.append({
            'feature': columns[key], 'label': source ~ suffix, 'name': source, 'theme': source,
            'phrase': phrase, 'phrase_if_missing': phrase_if_missing, 'origin': 'built in',
            'is_steady': key == 'daily',
        }) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
