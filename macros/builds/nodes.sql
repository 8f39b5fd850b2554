{# dbt knows the graph only once it has parsed, so these are empty until then. #}

{% macro node_of(name) %}
    {{ return(graph.nodes.get('model.churn.' ~ name, {}) if execute else {}) }}
{% endmacro %}


{# The names of the enabled models in the given top folders of models/, or in all. A loop would take ten times as long. #}
{% macro models_in() %}
    {% set nodes = graph.nodes if execute else {} %}
    {% set ids = nodes.values() | selectattr('fqn.1', 'in', varargs) | map(attribute='unique_id') if varargs else nodes %}
    {{ return(churn.model_names(ids)) }}
{% endmacro %}


{% macro model_names(ids) %}
    {{ return(modules.re.findall('(?m)^model\\.churn\\.(\\w+)$', ids | join('\n')) | sort) }}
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
