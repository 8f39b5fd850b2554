{{ config(enabled=churn.is_dated()) }}

{% set inputs, cohort = churn.history_inputs(), ref('churn', 'int_churn__cohort') %}
{% set built = ref('churn', 'int_churn__custom_features') %}
{% set kinds = churn.column_kinds(built) %}
{% set compared = [] %}
{% for name in kinds if name not in churn.example_columns() and not churn.is_listed(name, 'exclude_features') %}
    {% do compared.append(name) %}
{% endfor %}
{% set stand_ins = dict(churn.named_inputs('rewound'), int_churn__cohort='one_snapshot') %}
{% set features = churn.rerun('int_churn__custom_features', stand_ins) %}
{# dbt must learn of the coverage while it parses, when there is no snapshot to rewind to. #}
{% do ref('churn', 'int_churn__coverage') %}

with built as (
    select * from {{ built }}
),

replayed as (
    select * from built
    where false
    {% for day in churn.fetch(ref('churn', 'int_churn__calendar')) | map(attribute='snapshot_date') | unique | sort
        if compared %}
        union all
        select * from (
            with {{ churn.rewound_inputs(inputs, day, 'deleted') }},

            one_snapshot as (
                select * from {{ cohort }}
                where snapshot_date = {{ churn.date_literal(day) }}
            )

            select * from ({{ features }}) as features
        ) as one_replay
    {% endfor %}
),

differences as (
    select
        count(*) as snapshot_date,
        {% for name in compared %}
            count(*) filter (where {{ churn.has_changed(name, kinds[name], 'built', 'replayed') }})
                as {{ churn.quoted(name) }},
        {% endfor %}
        count(*) filter (where false) as customer_id
    from built
    full join replayed  -- noqa: ST11
        on built.customer_id = replayed.customer_id and built.snapshot_date = replayed.snapshot_date
)

select
    'error' as severity,
    feature as subject,
    'The feature ' || feature || ' leaks the future: it changed on ' || changed_rows || ' rows when the data from the'
    || ' snapshot on was deleted. Let it read only what was known before cutoff_date.' as message
from differences
unpivot (changed_rows for feature in ({% for name in compared %}{{ churn.quoted(name) }}, {% endfor %}customer_id))
where changed_rows > 0
