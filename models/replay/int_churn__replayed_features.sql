{{ config(enabled=churn.is_dated()) }}

{% set calendar = ref('churn', 'int_churn__calendar') %}
{% set snapshots = churn.fetch(calendar, 'select * from ' ~ churn.built_calendar() ~ ' as calendar') %}
{% set plan = churn.feature_plan() %}
{% set blind_days = churn.fetch(ref('churn', 'int_churn__coverage')) | sum(attribute='blind_days') | int %}
{% set sampled = churn.replay_inputs('sampled') %}
{% set rewound = churn.replay_inputs('rewound') %}
{% set columns = {} %}
{% for name, relation in churn.history_inputs().items() %}
    {% do columns.update({name: churn.column_kinds(relation)}) %}
{% endfor %}

with {{ churn.sampled_inputs() }},

{% if churn.has_events() %}
    template_events as (  -- noqa: ST03
        select * from sampled_events
        qualify row_number() over (partition by customer_id order by event_at) = 1
    ),
{% endif %}

intact_population as ({{ churn.population(sampled, churn.built_calendar()) }})

select
    'intact' as replay_variant,
    *
from ({{ churn.features(sampled, 'intact_population', plan) }}) as intact

{% for day in snapshots | map(attribute='snapshot_date') | unique | sort %}
    {% set moment = churn.add_days(churn.date_literal(day), -blind_days) %}
    {% for variant in ['deleted', 'altered'] %}
        union all
        select
            '{{ variant }}' as replay_variant,
            *
        from (
            with rewound_customers as ({{ churn.rewind_periods(
                'sampled_customers', columns.customers, 'valid_from', ['valid_to', 'signed_up_at'], moment, variant
            ) }}),

            {% if churn.has_events() %}
                rewound_events as (
                    {{ churn.rewind_events('sampled_events', 'template_events', columns.events, moment, variant) }}
                ),
            {% endif %}

            {% if churn.has_subscriptions() %}
                rewound_subscriptions as ({{ churn.rewind_periods(
                    'sampled_subscriptions', columns.subscriptions, 'started_at', ['ended_at'], moment, variant
                ) }}),
            {% endif %}

            {% if plan.has_contacts %}
                rewound_listings as ({{ churn.rewind_listings(
                    'sampled_listings', ref('churn', 'int_churn__replay_customers'), churn.date_literal(day), variant
                ) }}),
            {% endif %}

            one_snapshot as (
                select * from {{ calendar }}
                where snapshot_date = {{ churn.date_literal(day) }}
            ),

            rewound_population as ({{ churn.population(rewound, 'one_snapshot') }})

            select * from ({{ churn.features(rewound, 'rewound_population', plan) }}) as features
        ) as replayed
    {% endfor %}
{% endfor %}
