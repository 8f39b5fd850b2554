{% set given = churn.fetch(ref('churn', 'int_churn__feature_descriptions'))
    | selectattr('origin', 'in', ['given', 'given date', 'dimension'])
    | rejectattr('user_choice', 'eq', 'exclude') | list %}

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

as_text as (
    select
        split,
        snapshot_date,
        churned,
        is_in_first_half,
        {%- for column in given %}
            cast({{ churn.quoted(column.feature) }} as string) as column_{{ loop.index }},
        {%- endfor %}
        cast(null as string) as no_column
    from labelled
),

counted as (
    select
        split,
        snapshot_date,
        column_key,
        value_text,
        is_in_first_half,
        count(*) filter (where churned) as churners,
        count(*) filter (where not churned) as stayers
    from as_text
    unpivot include nulls (
        value_text for column_key in ({% for column in given %}column_{{ loop.index }}, {% endfor %}no_column)
    )
    group by split, snapshot_date, column_key, value_text, is_in_first_half
),

column_keys as (
    {% set rows = [] %}
    {% for column in given %}
        {% do rows.append(['column_' ~ loop.index, column.feature, column.kind]) %}
    {% endfor %}
    {{ churn.text_rows(['column_key', 'feature', 'kind'], rows) }}
)

select
    column_keys.feature,
    counted.split,
    counted.snapshot_date,
    counted.value_text,
    counted.is_in_first_half,
    counted.churners,
    counted.stayers,
    case when column_keys.kind = 'number' then try_cast(counted.value_text as double) end as value_number
from counted
inner join column_keys on counted.column_key = column_keys.column_key
