{{ config(enabled=churn.has_events()) }}

{% set plan = churn.feature_plan() %}
{% set has_amount = 'amount' in plan.event_columns %}
{# A late row can fill a gap, so with recorded_at the days differ by snapshot. Without, one pass serves all. #}
{% set is_per_snapshot = 'recorded_at' in plan.event_columns %}
{% set owner = 'customer_id, snapshot_date' if is_per_snapshot else 'customer_id' %}

with population as (
    select * from {{ ref('churn', 'int_churn__cohort') }}
),

events as (
    select * from {{ ref('churn', 'int_churn__events') }}
),

own_events as (
    {% if is_per_snapshot %}
        select
            population.snapshot_date,
            events.*
        from population
        inner join events
            on
                population.customer_id = events.customer_id
                and {{ churn.is_known_at('events.known_date', 'population') }}
    {% else %}
        select * from events
        where customer_id in (select population.customer_id from population)
    {% endif %}
),

days as (
    select
        {{ owner }},
        event_date,
        {% if has_amount %}
            {{ churn.exact_sum('amount') }} as amount,
            {{ churn.exact_sum('least(amount, 0)') }} as refunds,
        {% endif %}
        {% for measure in plan.measures %}
            {% set value = churn.quoted(measure.source) %}
            {{ churn.exact_sum(value) }} as {{ measure.alias }}_sum,
            count({{ value }}) as {{ measure.alias }}_count,
            max_by({{ value }}, (event_at, {{ value }})) filter (where {{ value }} is not null)
                as {{ measure.alias }}_last,
        {% endfor %}
        count(*) filter (where is_activity) as event_count
    from own_events
    group by {{ owner }}, event_date
),

days_in_order as (
    select
        *,
        lag(event_date) over (partition by {{ owner }}, event_count > 0 order by event_date) as previous_date
    from days
),

history as (
    select
        population.customer_id,
        population.snapshot_date,
        days.event_count,
        {% if has_amount %}
            days.amount,
            days.refunds,
        {% endif %}
        {% for measure in plan.measures %}
            days.{{ measure.alias }}_sum,
            days.{{ measure.alias }}_count,
            days.{{ measure.alias }}_last,
            case when days.{{ measure.alias }}_count > 0 then days.event_date end as {{ measure.alias }}_date,
        {% endfor %}
        {{ churn.elapsed_days('days.event_date', 'population.snapshot_date') }} as age,
        -- Days can share an age where the clock stops, so the last one is found by its date.
        case when days.event_count > 0 then days.event_date end as active_date,
        -- These two are null on a day of passive events alone, which every count of activity then skips.
        case when days.event_count > 0 then age end as active_age,
        case when days.event_count > 0 then {{ churn.elapsed_days('days.previous_date', 'days.event_date') }} end as gap
    from population
    inner join days_in_order as days
        on
            population.customer_id = days.customer_id
            and {{ churn.is_known_at('days.event_date', 'population') }}
            and {{ 'population.snapshot_date = days.snapshot_date' if is_per_snapshot else 'true' }}
),

decayed as (
    select
        {% for half_life in [7, 30, 90, 365] %}
            exp(-active_age * ln(2) / {{ half_life }}) as weight_{{ half_life }},
        {% endfor %}
        *
    from history
),

totals as (
    select
        customer_id,
        snapshot_date,
        min(active_age) as recency_days,
        max(active_age) as days_since_first_activity,

        {% for days in [7, 14, 30, 60, 90, 180, 365] %}
            count(*) filter (where active_age <= {{ days }}) as active_days_{{ days }},
        {% endfor %}
        count(active_age) as active_days_total,
        count(*) filter (where active_age between 15 and 28) as active_days_prior_14,
        {% for name, days in {'weeks': 7, 'months': 30, 'quarters': 91}.items() %}
            coalesce(bit_count(bit_or(case
                when active_age between 1 and {{ 12 * days }}
                    then 1 << cast(floor((active_age - 1) / {{ days }}) as integer)
            end)), 0) as active_{{ name }}_12,
        {% endfor %}
        case
            when min({{ churn.days_since_a_year_before('snapshot_date', 'active_date') }}) <= 0
                then count(*) filter (
                    where {{ churn.days_since_a_year_before('snapshot_date', 'active_date') }}
                    between 0 and {{ churn.in_force('horizon_days') - 1 }}
                )
        end as active_days_year_ago,
        {{ churn.exact_sum('weight_7') }} as decayed_days_7,
        {{ churn.exact_sum('weight_30') }} as decayed_days_30,
        {{ churn.exact_sum('weight_90') }} as decayed_days_90,
        {{ churn.exact_sum('weight_365') }} as decayed_days_365,

        {% if has_amount %}
            coalesce({{ churn.exact_sum('amount', 'age <= 30') }}, 0) as spend_30,
            coalesce({{ churn.exact_sum('amount', 'age <= 90') }}, 0) as spend_90,
            coalesce({{ churn.exact_sum('amount', 'age <= 365') }}, 0) as spend_365,
            {{ churn.exact_sum('amount') }} as spend_total,
            0 - {{ churn.exact_sum('refunds') }} as refunds_total,
            max(amount) as spend_max_day,
            max_by(coalesce(amount, 0), active_date) as spend_last_day,
        {% endif %}

        {% for measure in plan.measures %}
            {% set total, count = churn.exact_sum(measure.alias ~ '_sum'), 'sum(' ~ measure.alias ~ '_count)' %}
            {% set latest = 'max_by(' ~ measure.alias ~ '_last, ' ~ measure.alias ~ '_date)' %}
            coalesce({{ churn.exact_sum(measure.alias ~ '_sum', 'age <= 30') }}, 0)
                as {{ churn.quoted(measure.recent) }},
            {% if measure.daily %}
                {{ total }} / nullif(count(active_age), 0) as {{ churn.quoted(measure.daily) }},
            {% endif %}
            {{ latest }} as {{ churn.quoted(measure.latest) }},
            {{ total }} / nullif({{ count }}, 0) as {{ churn.quoted(measure.mean) }},
            {{ churn.rounded('1e4 * (' ~ latest ~ ' - (' ~ total ~ ' - ' ~ latest ~ ') / nullif(' ~ count ~ ' - 1, 0))') }}
            / 1e4 as {{ churn.quoted(measure.change) }},
        {% endfor %}

        max(gap) as gap_max_days,
        max_by(gap, case when gap is not null then active_date end) as gap_last_days,
        sqrt(count(gap) * sum(gap * gap) - sum(gap) * sum(gap)) / nullif(sum(gap), 0) as gap_variation,
        count(*) filter (where gap > {{ churn.in_force('horizon_days') }}) as earlier_silences,
        sum(event_count) / nullif(count(active_age), 0) as event_count_per_active_day
    from decayed
    group by customer_id, snapshot_date
)

select
    *,
    active_days_14 - active_days_prior_14 as trend_14,
    decayed_days_30 / nullif(decayed_days_365, 0) as trend_long,
    -- The extra month keeps one visit yesterday from reading as a daily habit.
    30 * active_days_total / (days_since_first_activity + 30) as active_days_per_month,
    (days_since_first_activity - recency_days) / nullif(active_days_total - 1, 0) as gap_mean_days,
    recency_days / gap_mean_days as overdue_ratio,
    recency_days / gap_max_days as overdue_max_ratio,
    {% if has_amount %}
        spend_total / nullif(active_days_total, 0) as spend_per_active_day,
    {% endif %}
    earlier_silences / nullif(active_days_total - 1, 0) as silence_share,
    recency_days + gap_last_days as second_recency_days
from totals
