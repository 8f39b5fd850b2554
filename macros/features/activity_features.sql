{# How often, how lately and how regularly a customer is active, and what they spend. #}
{% macro activity_features(events, population, plan) %}
    {% set has_amount = 'amount' in plan.event_columns %}
    {% set summed = {'amount': 'amount', 'refunds': 'least(amount, 0)'} if has_amount else {} %}
    {% for measure in plan.measures %}
        {% do summed.update({'measure_' ~ loop.index: churn.quoted(measure.source)}) %}
    {% endfor %}

    {# A late row can fill a gap, so with recorded_at the days differ by snapshot. Without, one pass serves all. #}
    {% set is_per_snapshot = 'recorded_at' in plan.event_columns %}
    {% set owner = 'customer_id, snapshot_date' if is_per_snapshot else 'customer_id' %}

    with own_events as (
        {%- if is_per_snapshot %}
        select population.snapshot_date, events.*
        from {{ population }} as population
        inner join {{ events }} as events
            on population.customer_id = events.customer_id
            and {{ churn.is_known_at('events.known_date', 'population') }}
        {%- else %}
        select * from {{ events }}
        where customer_id in (select customer_id from {{ population }})
        {%- endif %}
    ),

    days as (
        select
            {{ owner }},
            event_date,
            {%- for name, value in summed.items() %}
            {{ churn.exact_sum(value) }} as {{ name }},
            {%- endfor %}
            count(*) filter (where is_activity) as event_count
        from own_events
        group by {{ owner }}, event_date
    ),

    days_with_gaps as (
        select
            *,
            case when event_count > 0 then {{ churn.days_between(
                'lag(event_date) over (partition by ' ~ owner ~ ', event_count > 0 order by event_date)', 'event_date'
            ) }} end as gap
        from days
    ),

    history as (
        select
            population.customer_id,
            population.snapshot_date,
            {{ churn.days_between('days.event_date', 'population.snapshot_date') }} as age,
            -- Null on a day of passive events alone, which every count of activity then skips.
            case when days.event_count > 0 then age end as active_age,
            {%- for name in summed %}
            days.{{ name }},
            {%- endfor %}
            days.event_count,
            days.gap
        from {{ population }} as population
        inner join days_with_gaps as days
            on population.customer_id = days.customer_id
            and {{ churn.is_known_at('days.event_date', 'population') }}
            {{ 'and population.snapshot_date = days.snapshot_date' if is_per_snapshot }}
    ),

    totals as (
        select
            customer_id,
            snapshot_date,
            min(active_age) as recency_days,
            max(active_age) as days_since_first_activity,

            {%- for days in [7, 14, 30, 60, 90, 180, 365] %}
            count(*) filter (where active_age <= {{ days }}) as active_days_{{ days }},
            {%- endfor %}
            count(active_age) as active_days_total,
            count(*) filter (where active_age between 15 and 28) as active_days_prior_14,
            {%- for name, days in {'weeks': 7, 'months': 30, 'quarters': 91}.items() %}
            coalesce(bit_count(bit_or(
                case when active_age between 1 and {{ 12 * days }} then 1 << cast(floor((active_age - 1) / {{ days }}) as integer) end
            )), 0) as active_{{ name }}_12,
            {%- endfor %}
            {%- for half_life in [7, 30, 90, 365] %}
            {{ churn.exact_sum('exp(-active_age * ln(2) / ' ~ half_life ~ ')') }} as decayed_days_{{ half_life }},
            {%- endfor %}

            {%- if has_amount %}
            {%- for days in [30, 90, 365] %}
            coalesce({{ churn.exact_sum('amount', 'age <= ' ~ days) }}, 0) as spend_{{ days }},
            {%- endfor %}
            {{ churn.exact_sum('amount') }} as spend_total,
            0 - {{ churn.exact_sum('refunds') }} as refunds_total,
            max(amount) as spend_max_day,
            min_by(coalesce(amount, 0), active_age) as spend_last_day,
            {%- endif %}

            {%- for measure in plan.measures %}
            coalesce({{ churn.exact_sum('measure_' ~ loop.index, 'age <= 30') }}, 0) as {{ churn.quoted(measure.recent) }},
            {{ churn.exact_sum('measure_' ~ loop.index) }} / nullif(count(active_age), 0) as {{ churn.quoted(measure.daily) }},
            {%- endfor %}

            max(gap) as gap_max_days,
            min_by(gap, case when gap is not null then active_age end) as gap_last_days,
            sqrt(count(gap) * sum(gap * gap) - sum(gap) * sum(gap)) / nullif(sum(gap), 0) as gap_variation,
            count(*) filter (where gap > {{ churn.setting('horizon_days') }}) as earlier_silences,
            sum(event_count) / nullif(count(active_age), 0) as event_count_per_active_day
        from history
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
        {%- if has_amount %}
        spend_total / nullif(active_days_total, 0) as spend_per_active_day,
        {%- endif %}
        earlier_silences / nullif(active_days_total - 1, 0) as silence_share,
        recency_days + gap_last_days as second_recency_days
    from totals
{% endmacro %}
