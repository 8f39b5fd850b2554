{#
    One row per `keys` and distinct score, with running counts from the highest score down.
    Tied rows form one step, which is how every metric comes to share ties evenly.
#}
{% macro score_steps(relation, keys, sums=[]) %}
    {% set steps %}(
        select
            {{ keys }},
            score,
            {%- for name in sums %}
            sum({{ name }}) as {{ name }},
            {%- endfor %}
            cast(sum(churners) as double) as step_churners,
            cast(sum(stayers) as double) as step_stayers
        from {{ relation }}
        group by {{ keys }}, score
    ) as by_score{% endset %}
    {{ churn.ranked(
        steps, keys.split(', '), ['score'],
        running={'churners_through': 'step_churners', 'stayers_through': 'step_stayers'},
        totals={'all_churners': 'sum(step_churners)', 'all_stayers': 'sum(step_stayers)'}
    ) }}
{% endmacro %}


{# Over score_steps: the share of churners who outrank a stayer of this step. #}
{% macro share_of_churners_above() -%}
    ((churners_through - step_churners / 2) / nullif(all_churners, 0))
{%- endmacro %}


{# Over score_steps: the share of stayers whom a churner of this step outranks. #}
{% macro share_of_stayers_below() -%}
    (1 - (stayers_through - step_stayers / 2) / nullif(all_stayers, 0))
{%- endmacro %}


{# Aggregates score_steps. Null where there is only one class. #}
{% macro roc_auc() -%}
    (sum(step_stayers * {{ churn.share_of_churners_above() }}) / nullif(max(all_stayers), 0))
{%- endmacro %}


{# Over score_steps: how much of this step lies among the ranks after `low` and up to `high`. #}
{% macro share_of_step_between(low, high) -%}
    (greatest(
        least(churners_through + stayers_through, {{ high }})
        - greatest(churners_through + stayers_through - step_churners - step_stayers, {{ low }}),
        0
    ) / (step_churners + step_stayers))
{%- endmacro %}


{# Numbers the bands of 0.002 in log-odds, within which probabilities may count as tied. #}
{% macro score_band(probability) -%}
    {%- set inside %}least(greatest({{ probability }}, 1e-9), 1 - 1e-9){% endset -%}
    floor(500 * ln({{ inside }} / (1 - {{ inside }})))
{%- endmacro %}
