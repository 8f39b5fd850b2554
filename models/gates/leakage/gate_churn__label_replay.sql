{{ config(enabled=churn.is_dated()) }}

{% set calendar = ref('churn', 'int_churn__calendar') %}
{% set grace_days = churn.in_force('grace_days') if churn.has_subscriptions() %}
{% set blind_days = churn.in_force('blind_days') if churn.has_subscriptions() %}
{% set labels = churn.rerun('int_churn__labels', {
    'int_churn__events': 'in_window',
    'int_churn__subscriptions': 'in_window',
    'int_churn__calendar': 'one_date',
    'int_churn__population': 'one_snapshot',
}) %}

{% set labelled %}
    select
        examples.customer_id,
        examples.snapshot_date,
        examples.churned
    from {{ ref('churn', 'churn_examples') }} as examples
    inner join {{ ref('churn', 'int_churn__replay_customers') }} as sampled
        on examples.customer_id = sampled.customer_id
    where examples.churned is not null
{% endset %}

with {{ churn.sampled_inputs() }},

labelled as (
    {{ churn.reused_sample(labelled) }}
),

-- The label SQL again, snapshot by snapshot, with all that lies outside the label window deleted.
replayed as (
    select * from labelled
    where false
    {% for snapshot in churn.fetch(calendar, 'distinct snapshot_date, horizon_days')
        | sort(attribute='snapshot_date') %}
        {% set window_start = churn.date_literal(snapshot.snapshot_date) %}
        {% set window_end = churn.add_days(window_start, snapshot.horizon_days) %}
        union all
        select * from (
            with in_window as (
                {% if churn.has_subscriptions() %}
                    select * from sampled_subscriptions
                    where
                        started_at < {{ churn.add_days(window_end, grace_days + 1) }}
                        and coalesce(ended_at >= {{ churn.add_days(window_start, -grace_days - blind_days) }}, true)
                {% else %}
                    select * from sampled_events
                    where event_at >= {{ window_start }} and event_at < {{ window_end }}
                {% endif %}
            ),

            one_date as (
                select * from {{ calendar }}
                where snapshot_date = {{ window_start }}
            ),

            one_snapshot as (
                select
                    customer_id,
                    snapshot_date
                from labelled
                where snapshot_date = {{ window_start }}
            )

            select * from ({{ labels }}) as labels
        ) as one_replay
    {% endfor %}
)

select
    'error' as severity,
    cast(labelled.snapshot_date as string) as subject,
    'The label at ' || labelled.snapshot_date || ' reads outside its window: it changed for ' || count(*)
    || ' replayed customers when the past, and all after the horizon, was deleted.'
    || ' A label may depend only on the {{ churn.in_force("horizon_days") }} days from the snapshot on.' as message
from labelled
left join replayed on labelled.customer_id = replayed.customer_id and labelled.snapshot_date = replayed.snapshot_date
where labelled.churned is distinct from replayed.churned
group by labelled.snapshot_date
