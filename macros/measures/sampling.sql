{#
    Whether a row belongs to the seeded sample that models are fitted on. Every row of a split has the same
    chance, so the churn rate holds and needs no correction. The sample grows where a class is rare.
#}
{% macro is_fitted(digest) -%}
    {%- set budget = "case when split = 'train' then 1 else 0.4 end * " ~ churn.setting('max_training_rows') -%}
    {%- set split_rows = 'count(*) over (partition by split)' -%}
    {%- set churners = 'sum(cast(churned as integer)) over (partition by split)' -%}
    split in ('train', 'validation', 'test')
    and {{ churn.digest_fraction(digest, 1) }} * least(
        {{ split_rows }}, 20 * {{ churners }}, 20 * ({{ split_rows }} - {{ churners }})
    ) < {{ budget }}
{%- endmacro %}
