with dates as (
    {% if churn.is_dated() %}
        select
            coverage.first_date,
            coverage.last_date,
            coverage.as_of_date,
            coverage.late_days,
            {{ 'coverage.grace_days' if churn.has_subscriptions() else 'cast(null as integer)' }} as grace_days,
            coverage.active_days,
            coverage.horizon_days,
            {{ 'coverage.value_days' if churn.revenue_source() else 'cast(null as integer)' }} as value_days,
            (
                select coalesce(sum(volume.row_count), 0) from {{ ref('churn', 'int_churn__daily_volume') }} as volume
                where volume.is_stray
            ) as stray_rows
        from {{ ref('churn', 'int_churn__coverage') }} as coverage
    {% else %}
        select
            cast(null as date) as first_date,
            cast(null as date) as last_date,
            {{ churn.date_literal(churn.setting('as_of')) }} as as_of_date,
            cast(null as integer) as late_days,
            cast(null as integer) as grace_days,
            cast(null as integer) as active_days,
            cast(null as integer) as horizon_days,
            cast(null as integer) as value_days,
            0 as stray_rows
    {% endif %}
),

-- The history or table itself. churn_inputs has every input.
row_counts as (
    select
        sum(rows_read) as rows_read,
        sum(rows_read - rows_kept) as rows_not_kept,
        sum(rows_without_id) as rows_without_id
    from {{ ref('churn', 'int_churn__row_counts') }}
    where input_name <> 'churn_customers'
),

scored as (
    select
        count(*) as customers,
        max(capacity) as capacity,
        bool_or(has_profit) as has_profit,
        bool_or(is_learned) as is_learned,
        count(customer_value) > 0 as has_value
    from {{ ref('churn', 'int_churn__priced_scores') }}
    where split = 'live'
),

tested as (
    select
        avg(churn_probability) as predicted,
        avg(cast(churned as integer)) as observed,
        sqrt(sum(churn_probability * (1 - churn_probability))) / count(*) as standard_error
    from {{ ref('churn', 'int_churn__priced_scores') }}
    where split <> 'live'
),

-- The odds of today's churn may be off by as much as the test's were, or by chance, in either direction.
calibration as (
    select
        *,
        abs(observed - predicted) > greatest(3 * standard_error, 0.15 * least(predicted, 1 - predicted)) as is_far,
        exp(greatest(abs(observed - predicted), 1.96 * standard_error) / nullif(predicted * (1 - predicted), 0))
            as odds_ratio
    from tested
),

bounded as (
    select
        {% for name, ratio in {'low': '/ calibration.odds_ratio', 'high': '* calibration.odds_ratio'}.items() %}
            listed.churn_probability {{ ratio }}
            / (1 - listed.churn_probability + listed.churn_probability {{ ratio }}) as {{ name }}_probability,
        {% endfor %}
        listed.*
    from {{ ref('churn', 'int_churn__listed') }} as listed
    cross join calibration
),

contacts as (
    select
        count(*) filter (where arm = 'contact') as customers,
        count(*) filter (where arm = 'control') as controls,
        coalesce(sum(expected_profit) filter (where arm = 'contact'), 0) as expected_profit,
        coalesce(sum(expected_cost) filter (where arm = 'contact'), 0) as expected_cost,
        sum({{ churn.expected_profit('churn_probability', save_rate='0') }})
        filter (where arm = 'contact') as profit_saving_none,
        sum({{ churn.expected_profit('churn_probability', save_rate='1') }})
        filter (where arm = 'contact') as profit_saving_all,
        sum({{ churn.expected_profit('low_probability') }}) filter (where arm = 'contact')
            as expected_profit_low,
        sum({{ churn.expected_profit('high_probability') }}) filter (where arm = 'contact')
            as expected_profit_high
    from bounded
)

select
    cast('{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S") }}' as timestamp) as built_at,
    {{ churn.is_demo() }} as is_demo,
    {{ churn.is_dated() }} as is_tested_out_of_time,
    dates.first_date,
    dates.last_date,
    dates.as_of_date,
    dates.active_days,
    dates.horizon_days,
    dates.value_days,
    dates.late_days,
    dates.grace_days,
    cast(row_counts.rows_read as bigint) as rows_read,
    cast(row_counts.rows_not_kept + dates.stray_rows as bigint) as rows_skipped,
    cast(row_counts.rows_without_id as bigint) as rows_without_id,
    cast(dates.stray_rows as bigint) as stray_rows,
    models.model_name,
    models.model_id,
    {{ churn.is_scoring_only() }} as is_scoring_only,
    models.trained_as_of_date,
    models.first_fitted_date,
    models.last_fitted_date,
    scored.customers as customers_scored,
    contacts.customers as customers_listed,
    contacts.controls as customers_held_out,
    cast(scored.capacity as bigint) as capacity,
    recording.record_status,
    recording.cooldown_days,
    case
        when scored.has_profit then 'expected profit'
        when scored.is_learned and scored.has_value then 'churn reduction times value'
        when scored.is_learned then 'churn reduction'
        when scored.has_value then 'probability times value'
        else 'probability'
    end as ranked_by,
    case when scored.has_profit then contacts.expected_profit end as expected_profit,
    case when scored.has_profit then contacts.expected_profit_low end as expected_profit_low,
    case when scored.has_profit then contacts.expected_profit_high end as expected_profit_high,
    calibration.predicted as test_predicted_churn,
    calibration.observed as test_observed_churn,
    calibration.is_far as is_test_churn_far_off,
    case when scored.has_profit then coalesce(contacts.profit_saving_none, 0) end as profit_saving_none,
    case when scored.has_profit then coalesce(contacts.profit_saving_all, 0) end as profit_saving_all,
    contacts.expected_cost,
    {{ churn.number_setting('budget') }} as budget,
    offer.offer as main_offer,
    offer.assumed_save_rate,
    offer.save_rate,
    offer.offer_cost,
    offer.contact_cost,
    offer.stage as offer_stage,
    offer.listings_to_next_stage,
    offer.larger_control_share,
    offer.listings_at_larger_share,
    returns.returned / nullif(returns.past_churners, 0) as unaided_return_share,
    settings.settings,
    environment.churn_version,
    environment.library_versions
from dates
cross join row_counts
cross join scored
cross join contacts
cross join calibration
inner join {{ ref('churn', 'int_churn__offer_progress') }} as offer on offer.is_main_offer
cross join {{ ref('churn', 'int_churn__recording') }} as recording
cross join {{ ref('churn', 'int_churn__returns') }} as returns
cross join {{ ref('churn', 'int_churn__settings') }} as settings
cross join {{ ref('churn', 'int_churn__environment') }} as environment
cross join {{ ref('churn', 'int_churn__stored_model') }} as models
