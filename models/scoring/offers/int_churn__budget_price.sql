-- At any price, each customer has a best offer, and the places go to the best customers. Spending falls as the price
-- rises, so each round closes in fourfold on the log of the least price that fits: a Lagrange multiplier.
{{ config(enabled=churn.has_budget()) }}

{% set rounds, span = 10, 28 %}

with options as (
    select
        customer_id,
        pool,
        listings,
        outlay,
        price_offset,
        expected_cost,
        coalesce(benefit, 0) as benefit
    from {{ ref('churn', 'int_churn__candidates') }}
    where is_worth_contacting
),

round_0 as (
    select {{ span / 2 }}e0 as log_price
),

{% for number in range(1, rounds + 1) %}
    tried_{{ number }} as (
        select
            options.*,
            previous.log_price - steps.n * {{ span }}e0 / {{ 4 ** number }} as log_price
        from options
        cross join round_{{ number - 1 }} as previous
        cross join {{ churn.numbers(0, 3) }} as steps
    ),

    chosen_{{ number }} as (
        select
            log_price,
            customer_id,
            pool,
            listings,
            max({{ churn.surplus('exp(log_price)') }}) as surplus,
            max_by(outlay, {{ churn.surplus('exp(log_price)') }}) as outlay
        from tried_{{ number }}
        group by log_price, customer_id, pool, listings
    ),

    placed_{{ number }} as (
        select
            log_price,
            case
                when
                    surplus > 0
                    and row_number() over (partition by log_price, pool order by surplus desc, customer_id asc)
                    <= listings
                    then {{ churn.millionths('outlay') }}
                else 0
            end as outlay
        from chosen_{{ number }}
    ),

    round_{{ number }} as (
        select coalesce(min(fitting.log_price), {{ span / 2 }}e0) as log_price
        from (
            select log_price from placed_{{ number }}
            group by log_price
            having sum(outlay) <= {{ churn.budget_in_millionths() }}
        ) as fitting
    ){{ ',' if not loop.last }}
{% endfor %}

-- At the bottom of the range, the budget does not bind.
select case when log_price > {{ 1 - span / 2 }} then exp(log_price) else 0 end as price
from round_{{ rounds }}
