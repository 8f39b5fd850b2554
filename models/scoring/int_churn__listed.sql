-- Whether someone is listed, and with what chances, rests on the draws of those before them and never on their own.
{% set budget = churn.budget_in_millionths() %}

with recording as (
    select * from {{ ref('churn', 'int_churn__recording') }}
),

offers as (
    select * from {{ ref('churn', 'int_churn__offers') }}
),

options as (
    select
        candidates.*,
        {{ 'plan.offer is not null' if churn.has_budget() else 'false' }} as is_in_plan,
        {{ churn.surplus('market.price') if churn.has_budget() else 'candidates.benefit' }} as surplus,
        {{ churn.lot('candidates') }} as lot
    from {{ ref('churn', 'int_churn__candidates') }} as candidates
    {% if churn.has_budget() %}
        cross join {{ ref('churn', 'int_churn__budget_price') }} as market
        left join {{ ref('churn', 'int_churn__budget_plan') }} as plan
            on candidates.customer_id = plan.customer_id and candidates.offer = plan.offer
    {% endif %}
),

-- 0 is the offer that is planned. The rest are drawn now and then, so that they stay measurable.
preferred as (
    select
        *,
        not {{ churn.is_drawn_as_control('lot', 'control_share') }} as is_contact,
        {{ churn.digest_fraction('lot', 1) }} as offer_lot,
        row_number() over (
            partition by customer_id
            order by
                is_in_plan desc, is_worth_contacting desc, surplus desc nulls last, expected_cost asc, offer_number asc
        ) - 1 as preference
    from options
),

shared as (
    select
        *,
        max(case when preference = 0 then other_share end) over (partition by customer_id) as swap_share
    from preferred
),

picked as (
    select
        *,
        case when offer_lot < swap_share * other_offers then 1 + floor(offer_lot / swap_share) else 0 end
            as drawn_preference
    from shared
),

drawn as (
    select
        *,
        max(case when preference = drawn_preference then expected_cost end) over (partition by customer_id)
            as drawn_cost
    from picked
),

planned as (  -- noqa: ST03
    select * from drawn
    where preference = 0 and is_worth_contacting
),

queued as (
    {{ churn.ranked(
        'planned', ['pool'], ['is_in_plan', 'surplus'], 'money_rank asc',
        running={'contacts_through': 'cast(is_contact as integer)'}
    ) }}
),

placed as (
    select
        *,
        row_number() over (order by is_in_plan desc, surplus desc nulls last, money_rank asc) as place
    from queued
    where contacts_through - cast(is_contact as integer) < places
),

{% if churn.has_budget() %}
    {% set planned_cost = churn.millionths('expected_cost') %}
    {% set drawn_cost = 'cast(is_contact as integer) * ' ~ churn.millionths('drawn_cost') %}
    -- Other offers are drawn for as long as the dearest would still fit.
    explored as (
        select
            *,
            {{ churn.sum_before(drawn_cost) }} + {{ churn.millionths('dearest_cost') }} as most_if_drawn
        from placed
    ),

    costed as (
        select
            *,
            max(most_if_drawn) over (order by place) <= {{ budget }} as is_offer_drawn,
            case when is_offer_drawn then {{ drawn_cost }} else cast(is_contact as integer) * {{ planned_cost }} end
                as spent,
            false as is_paid_0
        from explored
    ),

    -- The list is paid for from the top until someone does not fit. What is left then goes to those who still do.
    {% for pass in [1, 2] %}
        {% set is_paid = 'is_paid_' ~ (pass - 1) %}
        waiting_{{ pass }} as (
            select
                *,
                {{ budget }} - sum(case when {{ is_paid }} then spent else 0 end) over () as left_{{ pass }},
                not {{ is_paid }} and {{ planned_cost }} <= left_{{ pass }} as fits_{{ pass }}
            from {{ 'costed' if loop.first else 'paid_' ~ (pass - 1) }}
        ),

        running_{{ pass }} as (
            select
                *,
                case
                    when fits_{{ pass }}
                        then {{ churn.sum_before('case when fits_' ~ pass ~ ' then spent end') }} + {{ planned_cost }}
                end as needed_{{ pass }}
            from waiting_{{ pass }}
        ),

        paid_{{ pass }} as (
            select
                *,
                {{ is_paid }} or (fits_{{ pass }} and max(needed_{{ pass }}) over (order by place) <= left_{{ pass }})
                    as is_paid_{{ pass }}
            from running_{{ pass }}
        ),
    {% endfor %}
{% endif %}

chosen as (
    select
        customer_id,
        is_contact,
        row_number() over (order by benefit desc nulls last, money_rank asc) as priority,
        {{ 'is_offer_drawn' if churn.has_budget() else 'true' }} as is_offer_drawn
    from {{ 'paid_2 where is_paid_2' if churn.has_budget() else 'placed' }}
),

chances as (
    select
        drawn.*,
        chosen.priority,
        offers.json_name,
        drawn.preference = case when drawn.is_contact and chosen.is_offer_drawn then drawn.drawn_preference else 0 end
            as is_given,
        (1 - drawn.control_share) * case
            when not chosen.is_offer_drawn then cast(drawn.preference = 0 as integer)
            when drawn.preference = 0 then 1 - drawn.swap_share * drawn.other_offers
            else drawn.swap_share
        end as chance
    from drawn
    inner join chosen on drawn.customer_id = chosen.customer_id
    inner join offers on drawn.offer = offers.offer
),

written_chances as (
    select
        customer_id,
        '{' || {{ churn.listing("json_name || ':' || cast(round(chance, 12) as string)", ',') }} || '}' as offer_chances
    from chances
    where chance > 0
    group by customer_id
)

-- A control keeps the figures of the offer that was planned.
select
    chances.customer_id,
    chances.snapshot_date,
    chances.priority,
    chances.churn_probability,
    chances.customer_value,
    chances.break_even_probability,
    chances.expected_profit,
    chances.expected_cost,
    chances.churn_reduction,
    case when chances.is_contact then 'contact' else 'control' end as arm,
    case when chances.is_contact then chances.offer end as offer,
    written_chances.offer_chances,
    chances.offer as priced_offer,
    chances.save_rate,
    chances.save_value,
    chances.take_up_cost,
    chances.contact_cost
from chances
inner join written_chances on chances.customer_id = written_chances.customer_id
where chances.is_given

union all
select
    recorded.customer_id,
    recorded.snapshot_date,
    recorded.priority,
    recorded.churn_probability,
    recorded.customer_value,
    recorded.break_even_probability,
    recorded.expected_profit,
    recorded.expected_cost,
    recorded.churn_reduction,
    recorded.arm,
    recorded.offer,
    recorded.offer_chances,
    recorded.offer as priced_offer,
    recorded.churn_reduction / recorded.churn_probability as save_rate,
    coalesce(
        (recorded.expected_profit + recorded.expected_cost) / nullif(recorded.churn_reduction, 0),
        recorded.customer_value
    ) as save_value,
    (recorded.expected_cost - recorded.contact_cost)
    / (1 - recorded.churn_probability + coalesce(recorded.churn_reduction, 0)) as take_up_cost,
    recorded.contact_cost
from {{ ref('churn', 'base_churn__recorded_listings') }} as recorded
inner join recording on recorded.snapshot_date = recording.as_of_date and recording.record_status = 'repeat'
anti join {{ ref('churn', 'int_churn__kept_off') }} as kept_off
    on recorded.customer_id = kept_off.customer_id and kept_off.kept_off_because in ('opted out', 'filtered out')
