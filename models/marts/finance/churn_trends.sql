{{ config(enabled=churn.is_dated()) }}

{% set step = churn.months_in_a_period() %}

with months as (
    select * from {{ ref('churn', 'int_churn__customer_months') }}
),

following as (
    select
        *,
        {{ churn.add_months('month', step) }} as next_month
    from months
),

moves as (
    select
        coalesce(months.month, following.next_month) as month,
        coalesce(months.segment, following.segment) as segment,
        coalesce(following.is_active, false) as was_active,
        coalesce(months.is_active, false) as is_active,
        coalesce(months.month = months.cohort_month, false) as is_new,
        coalesce(following.revenue, 0 * months.revenue) as opening,
        coalesce(months.revenue, 0 * following.revenue) as closing
    from months
    full join following on months.customer_id = following.customer_id and months.month = following.next_month
),

named as (
    select
        *,
        case
            when is_new then 'new'
            when is_active and not was_active then 'returned'
            when was_active and not is_active then 'churned'
            when closing > opening then 'expansion'
            when closing < opening then 'contraction'
        end as move
    from moves
    where month <= (select max(months.month) from months)
),

totals as (
    select
        month,
        segment,
        count(*) filter (where was_active) as opening_customers,
        {% for move in ['new', 'returned', 'expansion', 'contraction', 'churned'] %}
            count(*) filter (where move = '{{ move }}' and (is_active or was_active)) as {{ move }}_customers,
        {% endfor %}
        count(*) filter (where is_active) as closing_customers,
        {{ churn.exact_sum('opening') }} as opening_revenue,
        {% for move, sign in {'new': 1, 'returned': 1, 'expansion': 1, 'contraction': -1, 'churned': -1}.items() %}
            {{ churn.exact_sum("case when move = '" ~ move ~ "' then " ~ sign ~ " else 0 end * (closing - opening)") }}
            + 0
                as {{ move }}_revenue,
        {% endfor %}
        {{ churn.exact_sum('closing') }} as closing_revenue
    from named
    group by month, segment
),

-- A log that begins in the middle of a month would seem to grow in the next.
openings as (
    select distinct
        totals.month,
        {{ churn.has_subscriptions() }} or coverage.period_months is not null
        or {{ churn.add_months('totals.month', -step) }} + 3 >= coverage.first_date as has_whole_opening
    from totals
    cross join {{ ref('churn', 'int_churn__coverage') }} as coverage
)

select
    totals.*,
    case when openings.has_whole_opening then 1 - totals.churned_customers / nullif(totals.opening_customers, 0) end
        as customer_retention,
    case
        when openings.has_whole_opening and totals.opening_revenue > 0
            then 1 - (totals.churned_revenue + totals.contraction_revenue) / totals.opening_revenue
    end as gross_retention,
    gross_retention + totals.expansion_revenue / nullif(totals.opening_revenue, 0) as net_retention
from totals
inner join openings on totals.month = openings.month
