{{ config(enabled=churn.is_dated()) }}

{% set calendar = ref('churn', 'int_churn__calendar') %}
{% set blind_days = churn.fetch(ref('churn', 'int_churn__coverage')) | sum(attribute='blind_days') | int %}
{% set columns = {} %}
{% for name, relation in churn.history_inputs().items() %}
    {% do columns.update({name: churn.column_kinds(relation)}) %}
{% endfor %}

{% set rewound = churn.named_inputs('rewound') %}
{% set population = churn.rerun('int_churn__population', dict(rewound, int_churn__calendar='rewound_calendar')) %}
{% set features = churn.rerun('int_churn__features', dict(rewound, int_churn__cohort='rewound_population')) %}
{% set samples = churn.sampled_inputs() %}

select
    'intact' as replay_variant,
    *
from (
    {{ churn.begin_step() }}
    with {{ samples }},

    {% for name, sample in churn.named_inputs('sampled').items() -%}
        {{ rewound[name] }} as (select * from {{ sample }}),  -- noqa: ST03
    {% endfor %}
    rewound_calendar as (select * from {{ calendar }}),  -- noqa: ST03

    rewound_population as ({{ population }})  -- noqa: ST03

    select * from ({{ features }}) as features
    {{ churn.end_step() }}
) as intact

{% for day in churn.fetch(calendar) | map(attribute='snapshot_date') | unique | sort %}
    {% set moment = churn.add_days(churn.date_literal(day), -blind_days) %}
    {% for variant in ['deleted', 'altered'] %}
        union all
        select {{ churn.own_stage() if churn.has_subscriptions() }}
            '{{ variant }}' as replay_variant,
            *
        from (
            {{ churn.begin_step() }}
            with {{ samples }},

            rewound_customers as ({{ churn.rewind_periods(
                'sampled_customers', columns.stg_churn__customers,
                'valid_from', ['valid_to', 'signed_up_at'], moment, variant
            ) }}),

            {% if churn.has_events() %}
                template_events as (  -- noqa: ST03
                    select * from sampled_events
                    qualify row_number() over (partition by customer_id order by event_at) = 1
                ),

                rewound_events as ({{ churn.rewind_events(
                    'sampled_events', 'template_events', columns.int_churn__events, moment, variant
                ) }}),
            {% endif %}

            {% if churn.has_subscriptions() %}
                rewound_subscriptions as ({{ churn.rewind_subscriptions(
                    'sampled_subscriptions', columns.int_churn__subscriptions, moment, variant
                ) }}),

                rewound_terms as ({{ churn.rewind_periods(
                    'sampled_terms', columns.int_churn__plan_terms, 'known_date', [], moment, variant
                ) }}),
            {% endif %}

            rewound_listings as ({{ churn.rewind_listings(
                'sampled_listings', ref('churn', 'int_churn__replay_customers'), churn.date_literal(day), variant
            ) }}),

            rewound_calendar as (
                select * from {{ calendar }}
                where snapshot_date = {{ churn.date_literal(day) }}
            ),

            rewound_population as ({{ population }})

            select * from ({{ features }}) as features
            {{ churn.end_step() }}
        ) as replayed
    {% endfor %}
{% endfor %}
