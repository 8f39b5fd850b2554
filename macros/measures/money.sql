{# With churn probability p, value V, save rate g, offer cost d and contact cost f. Null without a save rate. #}

{# p g (V - d) - (1 - p) d - f: those who would have stayed take the offer too. #}
{% macro expected_profit(p, value, save_rate=none) -%}
    {%- set g, d, f = churn.money_settings() -%}
    ({{ p }} * {{ save_rate or g }} * ({{ value }} - {{ d }}) - (1 - {{ p }}) * {{ d }} - {{ f }})
{%- endmacro %}


{# (d + f) / (g (V - d) + d). Null where even a sure churner would not repay the contact. #}
{% macro break_even_probability(value) -%}
    {%- set g, d, f = churn.money_settings() -%}
    case
        when {{ churn.expected_profit(1, value) }} > 0 then ({{ d }} + {{ f }}) / ({{ g }} * ({{ value }} - {{ d }}) + {{ d }})
    end
{%- endmacro %}


{% macro money_settings() %}
    {{ return([
        churn.number_setting('save_rate'), churn.number_setting('offer_cost'), churn.number_setting('contact_cost')
    ]) }}
{% endmacro %}


{# The rank up to which a share of customers reaches, from the top: `part` out of `parts`. #}
{% macro last_rank(customers, part, parts=10) -%}
    ceil({{ customers }} * ({{ part }}) / {{ parts }})
{%- endmacro %}
