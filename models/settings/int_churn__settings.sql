{% do churn.check_settings_together() %}
{% if churn.selects_scoring_only() and flags.WHICH in ['build', 'run', 'retry'] %}
    {% do churn.refuse_unless_stored_model_fits() %}
{% endif %}

{% set settings = {} %}
{% for name in churn.setting_definitions() %}
    {% do settings.update({name: churn.setting(name)}) %}
{% endfor %}

{% set inputs = {} %}
{% for name in churn.input_names() %}
    {% do inputs.update({name: churn.input_definition(name)}) %}
{% endfor %}

select
    {{ churn.text(tojson(settings)) }} as settings,
    {{ churn.text(tojson(inputs)) }} as inputs,
    {{ churn.text(tojson({'train': 10, 'validation': 2, 'test': 1})) }} as least_of_each_class,
    {{ churn.is_demo() }} as is_demo,
    {{ churn.selects_scoring_only() }} as is_scoring_only
