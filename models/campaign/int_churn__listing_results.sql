{% set has_dates = churn.is_dated() %}

with listings as (
    select
        contacts.*,
        not outcomes.churned as retained,
        {% for name in ['revenue', 'horizon_revenue', 'revenue_30_before', 'revenue_90_before', 'revenue_365_before'] %}
            {{ 'spent.' ~ name if has_dates else 'cast(null as double)' }} as {{ name }},
        {% endfor %}
        {{ 'spent.revenue_days' if has_dates else 'cast(null as integer)' }} as revenue_days,
        {{ 'spent.is_revenue_final' if has_dates else 'cast(null as boolean)' }} as is_revenue_final
    from {{ ref('churn', 'int_churn__contacts') }} as contacts
    left join {{ ref('churn', 'int_churn__outcomes') }} as outcomes
        on
            contacts.customer_id = outcomes.customer_id
            and contacts.snapshot_date = outcomes.snapshot_date
            and outcomes.arm is not null
    {% if has_dates %}
        left join {{ ref('churn', 'int_churn__listing_revenue') }} as spent
            on contacts.customer_id = spent.customer_id and contacts.snapshot_date = spent.snapshot_date
    {% endif %}
),

-- While a window is open, the offer counts as taken by those who have spent.
priced as (
    select
        *,
        case
            when arm = 'control' then 0
            else
                contact_cost + discount * greatest(coalesce(horizon_revenue, 0), 0)
                + offer_cost * cast(coalesce(retained, horizon_revenue > 0, false) as integer)
        end as cost
    from listings
),

-- A later contact may be what earned the revenue, in either arm, so its cost counts too.
later as (
    select
        priced.customer_id,
        priced.snapshot_date,
        {{ churn.exact_sum('again.cost') }} as cost
    from priced
    inner join priced as again
        on
            priced.customer_id = again.customer_id
            and priced.snapshot_date < again.snapshot_date
            and {{ churn.add_days('priced.snapshot_date', 'priced.revenue_days') }} > again.snapshot_date
    group by priced.customer_id, priced.snapshot_date
)

select
    priced.*,
    coalesce(later.cost, 0) as later_cost
from priced
left join later on priced.customer_id = later.customer_id and priced.snapshot_date = later.snapshot_date
