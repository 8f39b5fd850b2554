{# Whether a row belongs to the seeded sample that models are fitted on. #}
{% macro is_fitted(digest) -%}
    {%- set budget = "case when split = 'train' then 1 else 0.4 end * " ~ churn.setting('max_training_rows') -%}
    split in ('train', 'validation', 'test') and {{ churn.is_sampled(digest, 'split', budget) }}
{%- endmacro %}


{#
    About `budget` rows of each `group`. Every row of one has the same chance, so the churn rate holds and needs
    no correction. The sample grows where a class is rare.
#}
{% macro is_sampled(digest, group, budget) -%}
    {%- set group_rows = 'count(*) over (partition by ' ~ group ~ ')' -%}
    {%- set churners = 'sum(cast(churned as integer)) over (partition by ' ~ group ~ ')' -%}
    {{ churn.digest_fraction(digest, 1) }} * least(
        {{ group_rows }}, 20 * {{ churners }}, 20 * ({{ group_rows }} - {{ churners }})
    ) < {{ budget }}
{%- endmacro %}
