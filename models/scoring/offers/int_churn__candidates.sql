with ranks as (
    select
        scores.customer_id,
        scores.money_rank,
        scores.capacity
    from {{ ref('churn', 'int_churn__priced_scores') }} as scores
    anti join {{ ref('churn', 'int_churn__kept_off') }} as kept_off on scores.customer_id = kept_off.customer_id
    where scores.split = 'live' and scores.is_worth_contacting
),

-- An offer that would not pay can still be drawn, so that it stays measurable. One that would do harm cannot.
options as (
    select * from {{ ref('churn', 'int_churn__offer_options') }}
    where
        split = 'live'
        and coalesce(churn_reduction >= 0, true)
        and coalesce(expected_cost <= {{ churn.number_setting('budget') }}, true)
),

counted as (
    select
        options.*,
        ranks.money_rank,
        {{ churn.capacity_pool() }} as pool,
        {{ churn.pool_capacity() }} as places,
        count(*) over one_customer - 1 as other_offers,
        sum({{ churn.millionths('options.expected_cost') }}) over one_customer / 1e6 as cost_of_all,
        max(options.expected_cost) over one_customer as dearest_cost
    from options
    inner join ranks on options.customer_id = ranks.customer_id
    window one_customer as (partition by options.customer_id)
)

select
    counted.*,
    recording.control_share,
    {{ churn.digest_fraction('counted.sort_key', 2) }} as price_offset,
    -- On a budget, a few dear offers drawn in place of many cheap ones would take it all. The share falls in steps,
    -- since results compare only those who had the same chance.
    {{ churn.other_offer_share('recording.control_share') }} * case
        {% for times, part in [(10, 0.1), (3, 0.3)] %}
            when
                {{ churn.has_budget() }}
                and counted.cost_of_all > (1 + {{ times }} * counted.other_offers) * counted.expected_cost + 1e-5
                then {{ part }}
        {% endfor %}
        else 1
    end as other_share,
    -- What there is room for, and what planning this offer should take, given the draw of controls and other offers.
    counted.places / (1 - recording.control_share) as listings,
    (1 - recording.control_share) * (
        counted.expected_cost + other_share * (counted.cost_of_all - (counted.other_offers + 1) * counted.expected_cost)
    ) as outlay
from counted
inner join {{ ref('churn', 'int_churn__recording') }} as recording on recording.record_status <> 'repeat'
