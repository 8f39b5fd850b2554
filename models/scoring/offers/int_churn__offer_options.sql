with effects as (
    select * from {{ ref('churn', 'int_churn__live_effects') }}
),

rates as (
    select
        offer,
        max(save_rate) as save_rate
    from effects
    group by offer
),

offers as (
    select
        offers.*,
        coalesce(rates.save_rate, offers.assumed_save_rate) as average_save_rate,
        count(coalesce(rates.save_rate, offers.assumed_save_rate)) over () > 0 as has_rates,
        {{ "case when offers.stage <> 'assumed' then worth.save_worth end" if churn.is_dated()
            else 'cast(null as double)' }} as save_worth
    from {{ ref('churn', 'int_churn__offers') }} as offers
    left join rates on offers.offer = rates.offer
    {% if churn.is_dated() %}
        left join {{ ref('churn', 'int_churn__save_worth') }} as worth on offers.offer = worth.offer
    {% endif %}
),

-- Held-out rows may have been in the trial, so they get only the offer's average.
paired as (
    select
        scores.*,
        offers.offer,
        offers.offer_number,
        offers.average_save_rate,
        offers.save_worth,
        offers.contact_cost,
        offers.has_rates,
        scores.is_value_vouched and offers.has_rates as has_profit,
        coalesce(effects.is_learned, false) as is_learned,
        coalesce(effects.churn_reduction / scores.churn_probability, offers.average_save_rate) as save_rate,
        scores.customer_value * coalesce(offers.save_worth, 1) as save_value,
        offers.offer_cost + offers.discount * greatest(coalesce(scores.revenue_if_kept, 0), 0) as take_up_cost
    from {{ ref('churn', 'int_churn__valued_scores') }} as scores
    cross join offers
    left join effects
        on scores.split = 'live' and scores.customer_id = effects.customer_id and offers.offer = effects.offer
),

priced as (  -- noqa: ST03
    select
        *,
        churn_probability * save_rate as churn_reduction,
        {{ churn.expected_cost('churn_probability', 'coalesce(save_rate, 0)') }} as expected_cost,
        case when has_profit then {{ churn.expected_profit('churn_probability') }} end as expected_profit,
        case when has_profit then {{ churn.break_even_probability() }} end as break_even_probability,
        case when has_rates then churn_probability * save_rate else churn_probability end as leverage
    from paired
)

select
    *,
    -- What the list is ranked by: profit, or as much of it as is known.
    case
        when has_profit then expected_profit
        when known_values > 0 then leverage * save_value
        else leverage
    end as benefit,
    coalesce(leverage >= 0 and (not has_profit or expected_profit > 0), false) as is_worth_contacting
from ({{ churn.ranked('priced', ['split'], totals={'known_values': 'count(customer_value)'}) }}) as counted
