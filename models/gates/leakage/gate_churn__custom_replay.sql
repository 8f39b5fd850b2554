{{ config(enabled=churn.is_dated()) }}

{% set input = 'int_churn__events' if churn.has_events() else 'int_churn__subscriptions' %}
{% set history, cohort = ref('churn', input), ref('churn', 'int_churn__cohort') %}
{% set built = ref('churn', 'int_churn__custom_features') %}
{% set columns, kinds = churn.column_kinds(history), churn.column_kinds(built) %}
{% set compared = [] %}
{% for name in kinds if name not in churn.example_columns() and not churn.is_listed(name, 'exclude_features') %}
    {% do compared.append(name) %}
{% endfor %}
{% set features = churn.rerun('int_churn__custom_features', {input: 'rewound', 'int_churn__cohort': 'one_snapshot'}) %}
{% set blind_days = churn.in_force('blind_days') %}

with built as (
    select * from {{ built }}
),

replayed as (
    select * from built
    where false
    {% for day in churn.fetch(ref('churn', 'int_churn__calendar')) | map(attribute='snapshot_date') | unique | sort
        if compared %}
        {% set moment = churn.add_days(churn.date_literal(day), -blind_days) %}
        union all
        select * from (
            with rewound as (
                {% if churn.has_events() %}
                    {{ churn.rewind_events(history, none, columns, moment, 'deleted') }}
                {% else %}
                    {{ churn.rewind_subscriptions(history, columns, moment, 'deleted') }}
                {% endif %}
            ),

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
    || ' snapshot on was deleted. Let it read only rows whose known_date is before cutoff_date.' as message
from differences
unpivot (changed_rows for feature in ({% for name in compared %}{{ churn.quoted(name) }}, {% endfor %}customer_id))
where changed_rows > 0
