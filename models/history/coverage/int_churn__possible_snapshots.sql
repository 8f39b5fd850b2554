{{ config(enabled=churn.is_dated()) }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

beats as (
    select
        coalesce(
            {{ churn.add_months('coverage.as_of_date', '-steps.n * coverage.period_months') }},
            {{ churn.add_days('coverage.as_of_date', '-steps.n * coverage.period_days') }}
        ) as snapshot_date
    from coverage
    inner join {{ churn.numbers(0, 11000) }} as steps
        on steps.n <= greatest({{ churn.days_between('coverage.first_date', 'coverage.as_of_date') }}, 0)
),

windows as (
    select
        beats.snapshot_date,
        {{ churn.windows_at('beats.snapshot_date') }},
        {{ churn.days_between('coverage.first_date', 'beats.snapshot_date') }} as history_days
    from beats
    inner join coverage on beats.snapshot_date >= least(coverage.first_date, coverage.as_of_date)
),

overlapping as (
    select
        windows.*,
        silences.is_declared,
        {% if churn.has_subscriptions() %}
            -- Whoever's invoice is missing as the horizon ends would be labelled a churner.
            holes.first_date is not null as ends_in_hole,
        {% endif %}
        {{ churn.days_in_common('silences', churn.add_days('windows.snapshot_date', '-windows.active_days'),
            'windows.snapshot_date') }} > greatest(0.2 * windows.active_days, 5) as spoils_population,
        {{ churn.days_in_common('silences', 'windows.snapshot_date',
            churn.add_days('windows.snapshot_date', 'windows.horizon_days')) }} > 0.1 * windows.horizon_days
            as spoils_label
    from windows
    -- Subscriptions go on through a silence.
    left join {{ ref('churn', 'int_churn__silences') }} as silences
        on silences.hides_activity and {{ not churn.has_subscriptions() }}
    {% if churn.has_subscriptions() %}
        left join {{ ref('churn', 'int_churn__billing_holes') }} as holes
            on
                {{ churn.add_days('windows.snapshot_date', 'windows.horizon_days') }}
                between holes.first_date and holes.end_date
    {% endif %}
)

select
    snapshot_date,
    active_days,
    label_final_date,
    history_days,
    {% if churn.has_subscriptions() %}
        bool_or(ends_in_hole) as is_in_outage,
    {% else %}
        coalesce(bool_or(spoils_population or spoils_label) filter (where not is_declared), false) as is_in_outage,
    {% endif %}
    coalesce(bool_or(spoils_population or spoils_label) filter (where is_declared), false) as is_in_closure
from overlapping
group by snapshot_date, active_days, label_final_date, history_days
