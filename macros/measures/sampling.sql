{# A select of `rows`, with whether each belongs to the seeded sample that models are fitted on. #}
{% macro with_fitted_sample(rows) -%}
    {%- set share = "case when split = 'train' then 1 when split in ('validation', 'test') then 0.4 else 0 end" -%}
    {{ churn.with_sample(rows, 'split', share ~ ' * ' ~ churn.setting('max_training_rows')) }}
{%- endmacro %}


{#
    A select of `rows`, with `is_fitted` on about `budget` of each `group`. Every row of one has the same chance, so the
    churn rate holds and needs no correction. The sample grows where a class is rare. A window would do, but Spark
    would pass each group through one task.
#}
{% macro with_sample(rows, group, budget) -%}
    select {{ churn.few_rows('sizes') }}
        {{ rows }}.*,
        {{ churn.digest_fraction(rows ~ '.sort_key', 1) }} * sizes.size < sizes.budget as is_fitted
    from {{ rows }}
    inner join (
        select
            {{ group }},
            {{ budget }} as budget,
            least(count(*), 20 * sum(cast(churned as integer)), 20 * sum(cast(not churned as integer))) as size
        from {{ rows }}
        group by {{ group }}
    ) as sizes on {{ rows }}.{{ group }} = sizes.{{ group }}
{%- endmacro %}


{# The fewest churners, and the fewest who stayed, that each split needs. #}
{% macro least_of_each_class() %}
    {{ return({'train': 10, 'validation': 2, 'test': 1}) }}
{% endmacro %}
