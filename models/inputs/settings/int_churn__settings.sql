{{ config(post_hook='{{ churn.create_views_of_ephemeral_inputs() }}') }}

{% do churn.check_settings_together() %}
{% do churn.await_restored_tables() if churn.setting('database_schema') %}
{% if churn.is_building() %}
    {% do churn.stop_unless_buildable() %}
    {% do churn.stop_unless_stored_model_fits() if churn.is_scoring_only() %}
    {% do churn.log_settings() %}
{% endif %}

{% set inputs = {} %}
{% for name in churn.input_names() %}
    {% do inputs.update({name: churn.input_definition(name)}) %}
{% endfor %}

select
    {{ churn.text(tojson(churn.all_settings())) }} as settings,
    {{ churn.text(tojson(inputs)) }} as inputs,
    {{ churn.text(tojson(churn.least_of_each_class())) }} as least_of_each_class,
    {{ churn.is_demo() }} as is_demo,
    {{ churn.is_scoring_only() }} as is_scoring_only,
    {{ churn.text(tojson(churn.training_tables())) }} as training_tables,
    {{ churn.text(target.name) }} as target_name,
    '{{ invocation_id }}' as build_id,
    '{{ churn.command_digest() }}' as command_digest,
    {{ churn.text(tojson(churn.models_of_this_build())) }} as selected_models
