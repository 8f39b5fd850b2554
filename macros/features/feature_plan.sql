{#
    What the inputs hold, and so which features to build beyond the fixed ones: the measures,
    dimensions, event types and attributes, each with its column names. `described` is their catalog entry.
#}
{% macro feature_plan() %}
    {{ return(churn.remembered('feature_plan', churn.new_feature_plan)) }}
{% endmacro %}


{% macro new_feature_plan() %}
    {% set plan = {'event_columns': [], 'measures': [], 'dimensions': [], 'event_types': [], 'described': []} %}
    {% set taken = churn.built_in_features() | map(attribute='feature') | list + churn.reserved_names() %}
    {% set attributes = churn.user_columns(ref('churn', 'base_churn__customers'), churn.customer_roles(), taken) %}
    {% set has_history = 'valid_from' in churn.column_kinds(ref('churn', 'base_churn__customers')) %}

    {% do plan.update({'attributes': []}) %}
    {% for attribute in attributes if has_history or churn.is_listed(attribute.source, 'static_attributes') %}
        {% do plan.attributes.append(attribute) %}
        {% do plan.described.append(churn.describe_user_column(attribute)) %}
    {% endfor %}

    {% if churn.has_events() %}
        {% set kinds = churn.column_kinds(ref('churn', 'base_churn__events')) %}
        {% do plan.event_columns.extend(kinds) %}
        {% for name, kind in kinds.items() if name not in churn.event_roles() %}
            {% if kind == 'text' %}
                {% do plan.dimensions.append(churn.planned_columns(name, plan, taken, churn.dimension_variants())) %}
            {% else %}
                {% set variants = churn.measure_variants(churn.table_of(name) in churn.passive_tables()) %}
                {% do plan.measures.append(dict(churn.planned_columns(name, plan, taken, variants), alias='measure_' ~ loop.index)) %}
            {% endif %}
        {% endfor %}

        {% set counted = [] %}
        {% for table in churn.event_tables() %}
            {% do counted.append((table, none)) %}
        {% endfor %}
        {% for row in churn.fetch(ref('churn', 'int_churn__event_types')) | sort(attribute='event_table,frequency_rank') %}
            {% do counted.append((row.event_table, row.event_type)) %}
        {% endfor %}
        {% for table, type in counted %}
            {% set name = [table, type] | reject('none') | join('_') %}
            {% set columns = churn.planned_columns(name, plan, taken, churn.event_type_variants()) %}
            {% do plan.event_types.append(dict(columns, table=table, type=type)) %}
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


{# Names the columns built from one measure, dimension or event type, and describes them in `plan`. #}
{% macro planned_columns(source, plan, taken, variants) %}
    {% set columns = {'source': source} %}
    {% set table = churn.table_of(source) %}
    {% set name = table ~ ' ' ~ source[table | length + 1:] if table else source %}
    {% set ended = churn.setting('closures') | selectattr('to', 'eq', '2999-12-31') | map(attribute='event_type') | list %}
    {% set has_ended = source in ended or (table and (table in ended or source[table | length + 1:] in ended)) %}
    {% for key, suffix, wording in variants %}
        {% do columns.update({key: churn.unused_name(source ~ suffix, taken)}) %}
        {% do plan.described.append(dict(
            wording, feature=columns[key], label=source ~ suffix | replace('__', '_'), name=name, theme=name,
            origin=wording.get('origin', 'built in'), siblings=columns, has_ended=true if has_ended else false
        )) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
