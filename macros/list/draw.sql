{% macro has_budget() %}
    {{ return(churn.setting('budget') is not none) }}
{% endmacro %}


{#
    What a candidate's offer earns, less what its cost could earn elsewhere at `price`. Each customer's price is off by
    up to a hundredth, so that equal customers change offer one by one, and the budget can be filled.
#}
{% macro surplus(price) -%}
    (benefit - {{ price }} * (1 + price_offset / 100) * expected_cost)
{%- endmacro %}


{# The chance that a contact gets any one of the offers not planned for them. Together, these have the control's share. #}
{% macro other_offer_share(control_share) -%}
    least({{ control_share }} / greatest(other_offers, 1), 1e0 / (other_offers + 1))
{%- endmacro %}


{# In whole millionths, which add up alike in any order. #}
{% macro millionths(amount) -%}
    cast(ceil({{ amount }} * 1e6 - 1e-3) as bigint)
{%- endmacro %}


{% macro budget_in_millionths() -%}
    floor({{ churn.number_setting('budget') }} * 1e6 + 1e-3)
{%- endmacro %}


{# What the rows before this one add up to, in the order of `place`. #}
{% macro sum_before(amount) -%}
    coalesce(sum({{ amount }}) over (order by place rows between unbounded preceding and 1 preceding), 0)
{%- endmacro %}


{# The digest that settles a customer's arm and offer. By customer alone, the same people would be controls each time. #}
{% macro lot(row) -%}
    md5('arm ' || {{ row }}.customer_id || ' ' || coalesce(cast({{ row }}.snapshot_date as string), ''))
{%- endmacro %}


{% macro is_drawn_as_control(lot, control_share) -%}
    {{ churn.digest_fraction(lot) }} < {{ control_share }}
{%- endmacro %}
