{{ config(enabled=churn.is_dated()) }}

{% set has_billing = churn.has_subscriptions() %}
{% set trained = churn.stored_rows('int_churn__training_start') | first if churn.is_scoring_only() %}

with coverage as (
    select
        span.*,
        {% if has_billing %}
            billing.grace_days,
            billing.renewal_wait_days,
            cast(billing.is_on_billing_day as integer) as days_short,
            billing.horizon_days as billing_horizon_days,
            billing.horizon_source as billing_horizon_source,
        {% endif %}
        {{ churn.days_between('span.first_date', 'span.as_of_date') }} as history_days
    from {{ ref('churn', 'int_churn__span') }} as span
    {% if has_billing %}
        cross join {{ ref('churn', 'int_churn__billing_windows') }} as billing
    {% endif %}
),

held as (
    {% if trained and 'value_days' in trained %}
        select
            {{ trained.horizon_days }} as horizon_days,
            {{ trained.active_days }} as active_days,
            {{ trained.value_days }} as value_days,
            'stored model' as source
    {% else %}
        select
            max_by(horizon_days, snapshot_date) as horizon_days,
            -- Format 1 holds neither. In its day, A was 30 unless set.
            max_by(coalesce(active_days, 30), snapshot_date) as active_days,
            max_by(value_days, snapshot_date) as value_days,
            'record' as source
        from {{ ref('churn', 'base_churn__recorded_scores') }}
        where snapshot_date <= (select coverage.as_of_date from coverage)
    {% endif %}
),

-- The shortest window that holds four in five of a repeat customer's gaps, or else the longest that can be tested.
usual as (
    {% if has_billing %}
        select 30 as days
    {% else %}
        select coalesce(min(days) filter (where gap_share >= 0.8), max(days), 30) as days
        from (
            select
                candidates.days,
                {{ churn.share_of_gaps_within('candidates.days') }} as gap_share
            from (values (30), (60), (90), (180), (365)) as candidates (days)
            inner join coverage on 4 * (candidates.days + coverage.late_days) <= coverage.history_days
            inner join {{ ref('churn', 'int_churn__visits') }} as visits on visits.gap_days is not null
            group by candidates.days
        ) as covered
    {% endif %}
),

chosen as (
    select
        coverage.*,
        {% if has_billing %}
            coverage.billing_horizon_days as chosen_horizon_days,
            coverage.billing_horizon_source as horizon_source,
        {% else %}
            {{ churn.chosen_days('horizon', 'usual.days') }},
        {% endif %}
        {{ churn.chosen_days('active', 'usual.days') }}
    from coverage
    cross join held
    cross join usual
),

windows as (
    select
        {% for name in ['horizon', 'active'] %}
            cast(period_months * greatest(round(chosen_{{ name }}_days / 30.4e0 / period_months), 1) as integer)
                as {{ name }}_months,
            coalesce(30 * {{ name }}_months, chosen_{{ name }}_days) as {{ name }}_days,
        {% endfor %}
        *
    from chosen
),

-- A third of the history each to describe customers, to learn and to test. A sliver past H would show only noise.
testable as (
    select max(candidates.days) as days
    from (values (14), (30), (60), (90), (180), (365)) as candidates (days)
    inner join windows as coverage
        on
            3 * (candidates.days + {{ churn.label_wait() }}) <= coverage.history_days
            and 2 * candidates.days >= 3 * coverage.horizon_days
),

valued as (
    select
        windows.*,
        {{ churn.chosen_days('value', 'coalesce(testable.days, least(windows.horizon_days, 365))') }}
    from windows
    cross join held
    cross join testable
)

select
    first_date,
    last_date,
    as_of_date,
    period_months,
    period_days,
    {% for name in ['horizon', 'active'] %}
        {{ name }}_months,
        {{ name }}_days,
        {{ name }}_source,
    {% endfor %}
    chosen_value_days as value_days,
    value_source,
    late_days,
    {% if has_billing %}
        grace_days,
        renewal_wait_days,
        days_short,
    {% endif %}
    blind_days
from valued
