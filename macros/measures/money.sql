{#
    With churn probability p. The rest are columns of the row: the save rate g, what a save is worth V, the cost d of an
    offer that is taken, and the contact cost f. Null without a save rate.
#}

{# f + (1 - p + p g) d: those who would have stayed take the offer too. #}
{% macro expected_cost(p, save_rate='save_rate') -%}
    (contact_cost + (1 - {{ p }} + {{ p }} * {{ save_rate }}) * take_up_cost)
{%- endmacro %}


{# p g (V - d) - (1 - p) d - f #}
{% macro expected_profit(p, save_rate='save_rate') -%}
    ({{ p }} * {{ save_rate }} * save_value - {{ churn.expected_cost(p, save_rate) }})
{%- endmacro %}


{# (d + f) / (g (V - d) + d). Null where even a sure churner would not repay the contact. #}
{% macro break_even_probability() -%}
    case
        when save_rate > 0 and {{ churn.expected_profit(1) }} > 0
            then (take_up_cost + contact_cost) / (save_rate * (save_value - take_up_cost) + take_up_cost)
    end
{%- endmacro %}


{# The rank up to which a share of customers reaches, from the top: `part` out of `parts`. #}
{% macro last_rank(customers, part, parts=10) -%}
    ceil({{ customers }} * ({{ part }}) / {{ parts }})
{%- endmacro %}
