{{ config(enabled=churn.has_dimensions()) }}

{% set dimensions = churn.feature_plan().dimensions %}
{# Long enough for several visits of a slow customer. A busy log would pay dearly for more, and gain nothing. #}
{% set days = [[4 * churn.in_force('active_days'), 90] | max, 365] | min %}
{% set events = ref('churn', 'int_churn__events') %}

with population as (
    select * from {{ ref('churn', 'int_churn__cohort') }}
),

{% for dimension in dimensions %}
    values_{{ loop.index }} as (
        select
            population.customer_id,
            population.snapshot_date,
            lower(events.{{ churn.quoted(dimension.source) }}) as folded,
            min(events.{{ churn.quoted(dimension.source) }}) as value,
            count(*) as row_count,
            min(events.event_date) as first_date,
            max(events.event_at) as last_at
        from population
        inner join {{ events }} as events
            on
                population.customer_id = events.customer_id
                and {{ churn.is_known_at('events.known_date', 'population') }}
                and events.event_date >= {{ churn.add_days('population.snapshot_date', -days) }}
        where events.{{ churn.quoted(dimension.source) }} is not null
        group by all
    ),

    dimension_{{ loop.index }} as (
        select
            customer_id,
            snapshot_date,
            count(*) as breadth,
            count(*) filter (where cast(last_at as date) > first_date) / count(*) as repeat_share,
            max_by(value, (row_count, last_at, value)) as favourite,
            max_by(value, (last_at, row_count, value)) as latest,
            -- The order of the digests is as good as random, so the first hundred are a fair sample of a wider mix.
            {{ churn.first_texts('substr(md5(folded), 1, 8)', 100) }} as mix
        from values_{{ loop.index }}
        group by customer_id, snapshot_date
    ),
{% endfor %}

customers as (
    select
        customer_id,
        snapshot_date
    from population
)

select
    customers.customer_id,
    {% for dimension in dimensions %}
        {% set own = 'dimension_' ~ loop.index %}
        coalesce({{ own }}.breadth, 0) as {{ churn.quoted(dimension.breadth) }},
        {% for key in ['repeat_share', 'favourite', 'latest', 'mix'] %}
            {{ own }}.{{ key }} as {{ churn.quoted(dimension[key]) }},
        {% endfor %}
    {% endfor %}
    customers.snapshot_date
from customers
{% for dimension in dimensions %}
    left join dimension_{{ loop.index }}
        on
            customers.customer_id = dimension_{{ loop.index }}.customer_id
            and customers.snapshot_date = dimension_{{ loop.index }}.snapshot_date
{% endfor %}
