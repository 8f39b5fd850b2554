{{ config(materialized='churn_light_view') }}

{% set effect_models = ref('churn', 'int_churn__effect_models') %}
{% set arms = [] %}
{% for row in (churn.fetch(effect_models, 'offer') if not churn.is_dated() else []) | sort(attribute='offer') %}
    {% do arms.append({'name': row.offer}) %}
{% endfor %}

with offers as (
    {% for offer in churn.setting('offers') or arms or [{'name': 'default'}] %}
        {# The demo's costs are those of its own offer. #}
        {% set use_demo = not churn.setting('offers') %}
        select
            {{ churn.text(offer.name) }} as offer,
            {{ churn.text(tojson(offer.name)) }} as json_name,
            {{ loop.index }} as offer_number,
            coalesce({{ offer.get('save_rate', 'null') }}, {{ churn.number_setting('save_rate') }})
                as assumed_save_rate,
            {% for cost in ['contact_cost', 'offer_cost'] %}
                coalesce({{ offer.get(cost, 'null') }}, {{ churn.number_setting(cost, use_demo) }}) as {{ cost }},
            {% endfor %}
            cast({{ offer.get('discount', 0) }} as double) as discount
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    offers.*,
    models.offer as trial_name,
    coalesce(models.stage, 'assumed') as stage
from offers
left join {{ effect_models }} as models
    on {{ 'offers.offer = models.offer' if churn.is_dated() else 'lower(offers.offer) = lower(models.offer)' }}
