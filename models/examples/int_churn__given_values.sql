{% set given = churn.fetch(ref('churn', 'int_churn__feature_descriptions'))
    | selectattr('origin', 'in', ['given', 'given date', 'dimension'])
    | rejectattr('user_choice', 'eq', 'exclude') | list %}
{% set features = [] %}

with labelled as (
    select
        examples.*,
        -- Halves go by customer, so that nobody's label at one snapshot predicts their own at another.
        {{ churn.digest_fraction(
            'md5(examples.customer_id)' if churn.is_dated() else 'context.sort_key', 2
        ) }} < 0.5 as is_in_first_half
    from {{ ref('churn', 'churn_examples') }} as examples
    inner join {{ ref('churn', 'int_churn__example_context') }} as context
        on {{ churn.same_example('examples', 'context') }}
    -- A snapshot's own rows show best what an attribute knows of the days after it.
    where context.is_fitted and {{ 'true' if churn.is_dated() else "context.split = 'train'" }}
),

{% for name, type, columns in [
    ('numbers', 'double', given | selectattr('kind', 'eq', 'number') | list),
    ('texts', 'string', given | rejectattr('kind', 'eq', 'number') | list),
] %}
    {% set keys = [] %}
    {{ name }} as (
        select
            split,
            snapshot_date,
            column_key,
            cast({{ 'value' if type == 'double' else 'null' }} as double) as value_number,
            cast({{ 'value' if type == 'string' else 'null' }} as string) as value_text,
            count(*) filter (where churned) as churners,
            count(*) filter (where not churned) as stayers,
            count(*) filter (where churned and is_in_first_half) as first_half_churners,
            count(*) filter (where not churned and is_in_first_half) as first_half_stayers
        from (
            select
                split,
                snapshot_date,
                churned,
                is_in_first_half,
                {%- for column in columns %}
                    {%- do keys.append(name[0] ~ loop.index) %}
                    {%- do features.append([keys[-1], column.feature]) %}
                    cast({{ churn.quoted(column.feature) }} as {{ type }}) as {{ keys[-1] }},
                {%- endfor %}
                cast(null as {{ type }}) as no_column
            from labelled
        ) as typed
        unpivot include nulls (value for column_key in ({{ (keys + ['no_column']) | join(', ') }}))
        group by split, snapshot_date, column_key, value
    ),
{% endfor %}

counted as (
    select * from numbers
    union all
    select * from texts
),

column_keys as (
    {{ churn.text_rows(['column_key', 'feature'], features) }}
)

select
    column_keys.feature,
    counted.split,
    counted.snapshot_date,
    counted.value_number,
    counted.value_text,
    counted.churners,
    counted.stayers,
    counted.first_half_churners,
    counted.first_half_stayers
from counted
inner join column_keys on counted.column_key = column_keys.column_key
