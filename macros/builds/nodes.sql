{# dbt knows the graph only once it has parsed, so these are empty until then. #}

{% macro node_of(name) %}
    {{ return(graph.nodes.get('model.churn.' ~ name, {}) if execute else {}) }}
{% endmacro %}


{# The enabled models. Filters run in Python, many times as fast as a loop over the graph. #}
{% macro own_models() %}
    {% set nodes = graph.nodes.values() if execute else [] %}
    {{ return(nodes | selectattr('package_name', 'eq', 'churn') | selectattr('resource_type', 'eq', 'model') | list) }}
{% endmacro %}


{# The names of those in the given top folders of models/, or in all. #}
{% macro models_in() %}
    {% set nodes = churn.remembered('own_models', churn.own_models) %}
    {{ return((nodes | selectattr('fqn.1', 'in', varargs) if varargs else nodes) | map(attribute='name') | sort) }}
{% endmacro %}


{# A ref must be known while dbt parses, so some lists are written by hand. This keeps them complete. #}
{% macro stop_unless_listed(names, listed, place) %}
    {% for name in names if name not in listed %}
        {{ exceptions.raise_compiler_error(name ~ ' is missing from the list in ' ~ place ~ '. Add it there.') }}
    {% endfor %}
{% endmacro %}


{# A model's rows as this target last built them, or none. Unlike a ref, it is never deferred and makes no cycle. #}
{% macro stored_rows(name, columns='*') %}
    {% set node = churn.node_of(name) %}
    {{ return(churn.fetch(api.Relation.create(node.database, node.schema, node.alias), columns) if node else []) }}
{% endmacro %}
