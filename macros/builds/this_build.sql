{#
    A build is one dbt command and its retries. A model that it leaves out keeps another command's rows, made under
    other settings or on another target, so only a whole build may store a model, record or publish.
#}

{% macro is_building() %}
    {{ return(execute and flags.WHICH in ['build', 'run', 'retry']) }}
{% endmacro %}


{# What a retry shares with the command that it continues. #}
{% macro command_digest() %}
    {% set parts = [target.name, churn.all_settings()] %}
    {% for name in churn.input_var_names() %}
        {% do parts.append(var(name, none)) %}
    {% endfor %}
    {% for name in ['select', 'exclude', 'selector', 'defer', 'empty', 'sample'] %}
        {% do parts.append(invocation_args_dict.get(name) or none) %}
    {% endfor %}
    {{ return(local_md5(parts | string)) }}
{% endmacro %}


{# The names of the models in this build. dbt does not tell a retry what was first selected. #}
{% macro models_of_this_build() %}
    {% set arguments = invocation_args_dict %}
    {% set selection = ((arguments.get('select') or []) | list + [arguments.get('selector') or '']) | join(' ') | trim %}
    {% set names = [] %}

    {% if selected_resources %}
        {% do names.extend(churn.model_names(selected_resources)) %}
    {% elif not arguments.get('exclude') and selection in ['', 'churn_scoring', 'tag:churn_scoring'] %}
        {% for name in churn.models_in() if not selection or 'churn_scoring' in churn.node_of(name).tags %}
            {% do names.append(name) %}
        {% endfor %}
    {# A selection by state may not be what it was when the same command last built the settings. #}
    {% elif not arguments.get('state') %}
        {% for first in churn.stored_rows('int_churn__settings') if first.command_digest == churn.command_digest() %}
            {% do names.extend(fromjson(first.selected_models)) %}
        {% endfor %}
    {% endif %}
    {{ return(names) }}
{% endmacro %}


{% macro is_scoring_only() %}
    {% set built = churn.models_of_this_build() %}
    {{ return('int_churn__live_scores' in built and 'int_churn__models' not in built) }}
{% endmacro %}


{# Those of `names` that are not in this build. The demo precedes the settings, and is always the same. #}
{% macro left_out(names) %}
    {% set built = churn.models_of_this_build() %}
    {% set missing = [] %}
    {% for name in names if name not in built and 'demo' not in churn.node_of(name).fqn %}
        {% do missing.append(name) %}
    {% endfor %}
    {{ return(missing) }}
{% endmacro %}


{# What keeps this from being a whole build: one of every model, or of exactly those tagged churn_scoring. #}
{% macro missing_from_whole_build() %}
    {% set missing = churn.left_out(churn.models_in()) %}
    {% set training = [] %}
    {% for name in churn.models_in() if 'churn_scoring' not in churn.node_of(name).tags %}
        {% do training.append(name) %}
    {% endfor %}
    {{ return([] if missing == training else missing) }}
{% endmacro %}


{# These check the SQL on no rows or on few. #}
{% macro is_on_partial_data() %}
    {{ return(flags.EMPTY or invocation_args_dict.get('sample') is not none) }}
{% endmacro %}


{# A check of the SQL, as in CI: it may succeed, and must publish nothing. #}
{% macro is_rehearsal() %}
    {{ return(true if churn.is_on_partial_data() or (
        invocation_args_dict.get('defer') and churn.missing_from_whole_build()
    ) else false) }}
{% endmacro %}


{# The pre-hook of churn_published, as a Python model cannot ask what was selected. #}
{% macro stop_unless_whole_build() %}
    {% if churn.is_building() and not (churn.is_rehearsal() and not churn.left_out(['int_churn__publication'])) %}
        {% set missing = churn.missing_from_whole_build() %}
        {% set first = churn.stored_rows('int_churn__settings') | first %}
        {% set last = churn.stored_rows('int_churn__publication', 'distinct build_id') | first %}
        {% if missing %}
            {% set problem = 'This command leaves out ' ~ missing[0] ~ (
                ' and ' ~ (missing | length - 1) ~ ' more of the models' if missing | length > 1 else ''
            ) ~ ', so the list would rest on the rows and settings of another.' %}
        {% elif first.command_digest != churn.command_digest() or first.build_id != last.build_id %}
            {% set problem = 'The settings or the warehouse have changed since the command that is being retried.' %}
        {% endif %}
        {% if problem %}
            {{ exceptions.raise_compiler_error(
                'Refusing to record or publish. ' ~ problem ~ ' Run dbt build, or dbt build --select tag:churn_scoring.'
                ~ ' To rebuild a part without publishing, add --exclude churn_published.'
            ) }}
        {% endif %}
    {% endif %}
{% endmacro %}
