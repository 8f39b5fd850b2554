{# churn_offers, as a list of {name, and the terms that are given}. #}
{% macro checked_offers(name, value) %}
    {% set example = 'a list such as [{name: call, save_rate: 0.3, contact_cost: 8}, {name: voucher, discount: 0.1}]' %}
    {% set settings = churn.setting_definitions() %}
    {% set terms = {
        'save_rate': settings.save_rate, 'contact_cost': settings.contact_cost, 'offer_cost': settings.offer_cost,
        'discount': {'kind': 'number', 'min': 0, 'max': 1},
    } %}
    {% if value is string or value is not iterable or not value %}
        {{ churn.reject_setting(name, value, example) }}
    {% endif %}

    {% set offers, taken = [], ['control', churn.setting('control_arm') | string | trim | lower] %}
    {% for given in ([value] if value is mapping else value) %}
        {% if given is not mapping or given.get('name') is none or given.name is boolean
            or (given.name is iterable and given.name is not string) or not given.name | string | trim %}
            {{ churn.reject_setting(name, given, example ~ ', in which each offer has a name') }}
        {% endif %}
        {% set offer = {'name': given.name | string | trim} %}
        {% if offer.name | lower in taken %}
            {{ churn.reject_setting('Each name in ' ~ name, offer.name, "unlike the others, and not the control's") }}
        {% endif %}
        {% for key, number in given.items() if key != 'name' and number is not none %}
            {% if key not in terms %}
                {{ churn.reject_setting('Each key in ' ~ name, key, 'one of name, ' ~ terms | join(', ')) }}
            {% endif %}
            {% do offer.update({key: churn.checked_number(key ~ ' of ' ~ offer.name ~ ' in ' ~ name, number, terms[key])}) %}
        {% endfor %}
        {% do taken.append(offer.name | lower) %}
        {% do offers.append(offer) %}
    {% endfor %}
    {{ return(offers) }}
{% endmacro %}


{# Whether an outside trial's arm is the one that was left alone. #}
{% macro is_control_arm(arm) -%}
    {%- set control = churn.setting('control_arm') -%}
    {#- YAML reads an unquoted no as false. -#}
    {%- set spellings = ['false', 'no', 'off', '0'] if control is false else [control | string | trim | lower] -%}
    lower({{ arm }}) in ({% for name in spellings %}{{ churn.text(name) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# An outside trial's arm, spelt as in churn_offers. Capitals make no other arm, and NA is none. #}
{% macro arm_name(arm) -%}
    case
        {%- for offer in churn.setting('offers') or [] %}
        when lower({{ arm }}) = lower({{ churn.text(offer.name) }}) then {{ churn.text(offer.name) }}
        {%- endfor %}
        when {{ churn.is_control_arm(arm) }} or lower({{ arm }}) not in ('na', 'n/a', 'nan', 'null')
            then min({{ arm }}) over (partition by lower({{ arm }}))
    end
{%- endmacro %}


{# One term of the entry in churn_offers that `arm` names, or else of the settings. The demo's are not the user's. #}
{% macro term_of_arm(arm, term) -%}
    coalesce(
        {%- for offer in churn.setting('offers') or [] if term in offer %}
        case when {{ arm }} = {{ churn.text(offer.name) }} then {{ offer[term] }} end,
        {%- endfor %}
        {{ '0e0' if term == 'discount' else churn.number_setting(term, use_demo=false) }}
    )
{%- endmacro %}
