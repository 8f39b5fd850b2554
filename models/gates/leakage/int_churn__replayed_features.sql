{{ config(enabled=churn.is_dated()) }}

{% set calendar = ref('churn', 'int_churn__calendar') %}
{# dbt must learn of the coverage while it parses, when there is no snapshot to rewind to. #}
{% do ref('churn', 'int_churn__coverage') %}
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
    {% for variant in ['deleted', 'altered'] %}
        union all
        select {{ churn.own_stage() if churn.has_subscriptions() }}
            '{{ variant }}' as replay_variant,
            *
        from (
            {{ churn.begin_step() }}
            with {{ samples }},

            {{ churn.rewound_inputs(churn.named_inputs('sampled'), day, variant) }},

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
