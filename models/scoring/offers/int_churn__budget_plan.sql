-- The price alone leaves up to one customer's cost unspent, which is much to a short list. So the changes that lose
-- least at that price are tried in every set of up to four, and the set that gains most and still fits is made.
{{ config(enabled=churn.has_budget()) }}

{% set members = ['first_move', 'second_move', 'third_move', 'fourth_move'] %}

with options as (
    select
        candidates.customer_id,
        candidates.offer,
        candidates.pool,
        floor(candidates.listings) as listings,
        {{ churn.millionths('candidates.outlay') }} as outlay,
        coalesce(candidates.benefit, 0) as gain,
        coalesce({{ churn.surplus('market.price') }}, 0) as surplus,
        candidates.money_rank,
        candidates.offer_number
    from {{ ref('churn', 'int_churn__candidates') }} as candidates
    cross join {{ ref('churn', 'int_churn__budget_price') }} as market
    where candidates.is_worth_contacting and market.price > 0
),

best_offers as (
    select * from options
    qualify row_number() over (partition by customer_id order by surplus desc, outlay asc, offer_number asc) = 1
),

priced_in as (
    select * from best_offers
    where surplus > 0
    qualify row_number() over (partition by pool order by surplus desc, money_rank asc) <= listings
),

-- In a pool that is full, a place has a price too.
pools as (
    select
        pool,
        max(listings) - count(*) as free_places,
        case when count(*) = max(listings) then min(surplus) else 0 end as place_price
    from priced_in
    group by pool
),

-- A customer joins, changes offer, or leaves.
changes as (
    select
        options.customer_id,
        options.offer,
        options.pool,
        options.listings,
        cast(priced_in.customer_id is null as integer) as places,
        options.outlay - coalesce(priced_in.outlay, 0) as outlay,
        options.gain - coalesce(priced_in.gain, 0) as gain,
        options.surplus - coalesce(priced_in.surplus, 0) as surplus
    from options
    left join priced_in on options.customer_id = priced_in.customer_id
    where options.offer is distinct from priced_in.offer
    union all
    select
        customer_id,
        cast(null as string) as offer,
        pool,
        listings,
        -1 as places,
        -outlay as outlay,
        -gain as gain,
        -surplus as surplus
    from priced_in
),

moves as (
    select
        changes.customer_id,
        changes.offer,
        changes.pool,
        changes.places,
        changes.outlay,
        changes.gain,
        coalesce(pools.free_places, changes.listings) as free_places,
        row_number() over (
            order by
                (changes.places * coalesce(pools.place_price, 0) - changes.surplus) / (abs(changes.outlay) + 1) asc,
                changes.customer_id asc,
                changes.offer asc nulls first
        ) as move_number
    from changes
    left join pools on changes.pool = pools.pool
    where changes.listings > 0
    qualify move_number <= 30
    -- Moves that do nothing, so that a set may be smaller.
    union all
    select
        cast(null as string) as customer_id,
        cast(null as string) as offer,
        cast(null as string) as pool,
        0 as places,
        0 as outlay,
        0 as gain,
        0 as free_places,
        -idle.n as move_number
    from {{ churn.numbers(1, members | length) }} as idle
),

spent as (
    select coalesce(sum(outlay), 0) as outlay from priced_in
),

best_set as (
    select
        {% for member in members %}
            {{ member }}.move_number as {{ member }},
        {% endfor %}
        {{ members | join('.gain + ') }}.gain as gain
    from moves as {{ members[0] }}
    {% for member in members[1:] %}
        inner join moves as {{ member }}
            on
                {{ members[loop.index0] }}.move_number < {{ member }}.move_number
                {% for earlier in members[:loop.index] %}
                    and coalesce({{ earlier }}.customer_id <> {{ member }}.customer_id, true)
                {% endfor %}
    {% endfor %}
    cross join spent
    where
        spent.outlay + {{ members | join('.outlay + ') }}.outlay <= {{ churn.budget_in_millionths() }}
        {% for member in members %}
            and {{ member }}.free_places >= 0
            {% for other in members %}
                + case when {{ other }}.pool = {{ member }}.pool then {{ other }}.places else 0 end
            {% endfor %}
        {% endfor %}
    order by gain desc, {{ members | join(' asc, ') }} asc
    limit 1
),

made as (
    select
        moves.customer_id,
        moves.offer
    from moves
    inner join best_set on moves.move_number in (best_set.{{ members | join(', best_set.') }})
)

select
    priced_in.customer_id,
    priced_in.offer
from priced_in
anti join made on priced_in.customer_id = made.customer_id
union all
select * from made
where offer is not null
