{#
    Every feature, for each row of `population`. A macro, so that the replay runs this very SQL.
    Families read only `inputs` and `population`; `plan` comes from feature_plan().
#}
{% macro features(inputs, population, plan) %}
    {% set families = {'customer': churn.customer_features(inputs.customers, population, plan)} %}
    {% if 'events' in inputs %}
        {% do families.update({'activity': churn.activity_features(inputs.events, population, plan)}) %}
    {% endif %}
    {% if plan.event_types %}
        {% do families.update({'event_type': churn.event_type_features(inputs.events, population, plan)}) %}
    {% endif %}
    {% if 'subscriptions' in inputs %}
        {% do families.update({'subscription': churn.subscription_features(inputs.subscriptions, population, plan)}) %}
    {% endif %}
    {% if plan.has_contacts %}
        {% do families.update({'contact': churn.contact_features(inputs.listings, population)}) %}
    {% endif %}
    {% set custom = churn.custom_features(inputs, population) %}
    {% if custom %}
        {% do families.update({'custom': custom}) %}
    {% endif %}

    select
        *,
        coalesce(
            days_since_signup,
            {{ 'days_since_first_subscription' if 'subscriptions' in inputs else 'days_since_first_activity' }}
        ) as tenure_days
    from (select customer_id, snapshot_date from {{ population }}) as population
    {%- for name, query in families.items() %}
    left join ({{ query }}
    ) as {{ name }}_features using (customer_id, snapshot_date)
    {%- endfor %}
{% endmacro %}


{# The user's own feature SQL, or none. The package defines no default, so a clone can define one too. #}
{% macro custom_features(inputs, population) %}
    {% if default__churn_custom_features is defined %}
        {{ return(default__churn_custom_features(inputs.get('events', inputs.get('subscriptions')), population)) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# A sum that is the same in any row order: whole numbers add exactly, where fractions would not. #}
{% macro exact_sum(value, condition=none) -%}
    sum({{ churn.rounded('(' ~ value ~ ') * 1e4') }}){{ ' filter (where ' ~ condition ~ ')' if condition }} / 1e4
{%- endmacro %}
