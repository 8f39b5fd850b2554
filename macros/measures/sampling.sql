{# Whether a row belongs to the seeded sample that models are fitted on. #}
{% macro is_fitted(digest) -%}
    {%- set budget %}case when split = 'train' then 1 else 0.4 end * {{ churn.setting('max_training_rows') }}{% endset -%}
    split in ('train', 'validation', 'test') and {{ churn.is_sampled(digest, 'split', budget) }}
{%- endmacro %}


{#
    About `budget` rows of each `group`. Every row of one has the same chance, so the churn rate holds and needs
    no correction. The sample grows where a class is rare.
#}
{% macro is_sampled(digest, group, budget) -%}
    {{ churn.digest_fraction(digest, 1) }} * least(
        count(*) over (partition by {{ group }}),
        20 * sum(cast(churned as integer)) over (partition by {{ group }}),
        20 * sum(cast(not churned as integer)) over (partition by {{ group }})
    ) < {{ budget }}
{%- endmacro %}


{# The fewest churners, and the fewest who stayed, that each split needs. #}
{% macro least_of_each_class() %}
    {{ return({'train': 10, 'validation': 2, 'test': 1}) }}
{% endmacro %}
