{% set control_share = churn.setting('control_share') %}
{% set larger_share = [0.3, 0.5] | select('gt', control_share) | first | default(none) %}

with contacts as (
    select * from {{ ref('churn', 'int_churn__listed') }}
    where arm = 'contact'
),

list_totals as (
    select
        count(*) as contacts,
        coalesce(avg(churn_probability), (
            select avg(scores.churn_probability) from {{ ref('churn', 'int_churn__priced_scores') }} as scores
            where scores.split = 'live' and scores.money_rank <= greatest(scores.capacity, 1)
        )) as risk
    from contacts
),

offer_totals as (
    select
        offer,
        count(*) as contacts,
        sum(expected_cost) as expected_cost,
        sum(expected_profit) as expected_profit
    from contacts
    group by offer
),

in_use as (
    select
        offer,
        max(average_save_rate) as save_rate,
        max(save_worth) as save_worth,
        count(*) filter (where not is_learned) as customers_not_learned,
        count(*) filter (where churn_reduction < 0) as customers_put_off
    from {{ ref('churn', 'int_churn__offer_options') }}
    where split = 'live'
    group by offer
),

described as (
    select
        offers.*,
        in_use.save_rate,
        in_use.save_worth,
        in_use.customers_not_learned,
        in_use.customers_put_off,
        models.measured_rate,
        models.rate_error,
        models.log_evidence,
        coalesce(models.contacts, 0) as trial_contacts,
        coalesce(models.controls, 0) as trial_controls,
        coalesce(models.balance, 0) as balance,
        coalesce(offer_totals.contacts, 0) as customers_listed,
        coalesce(offer_totals.expected_cost, 0) as expected_cost,
        offer_totals.expected_profit,
        count(*) over () - 1 as other_offers,
        coalesce(offer_totals.contacts / list_totals.contacts, cast(count(*) over () = 1 as integer)) as listed_share,
        -- What each unit of balance adds to the precision of the rate. Before any outcome, the scores must say.
        1 - list_totals.risk * (1 - coalesce(in_use.save_rate, 0) / 2) as retention,
        coalesce(
            1 / (power(models.rate_error, 2) * models.balance),
            power(list_totals.risk, 2) / nullif(retention * (1 - retention), 0)
        ) as precision_per_balance
    from {{ ref('churn', 'int_churn__offers') }} as offers
    inner join in_use on offers.offer = in_use.offer
    left join {{ ref('churn', 'int_churn__effect_models') }} as models on offers.trial_name = models.offer
    left join offer_totals on offers.offer = offer_totals.offer
    cross join list_totals
),

-- A rate counts as measured once its standard error is 0.2. Differences show at about 4.5 standard errors. The one
-- sought is that half of the customers get all of the effect and, once that would have shown, one half as wide.
aimed as (
    select
        *,
        power(4.5 / greatest(abs(save_rate), 0.05), 2) / precision_per_balance as balance_for_widest,
        case stage
            when 'assumed' then 25 / precision_per_balance
            when 'measured'
                then balance_for_widest * power(4, greatest(ceil(log(4, greatest(balance, 1) / balance_for_widest)), 0))
        end as balance_needed
    from described
)

select
    *,
    {% for name, share in {'listings_to_next_stage': control_share, 'listings_at_larger_share': larger_share}.items() %}
        {% if share %}
            {% set offer_share = (1 - share) ~ ' * greatest(listed_share, ' ~ churn.other_offer_share(share) ~ ')' %}
            case
                when balance_needed is not null
                    then try_cast(ceil(greatest(
                        (balance_needed - balance) * (1 / ({{ offer_share }}) + 1e0 / {{ share }}),
                        (20 - trial_controls) / {{ share }},
                        (20 - trial_contacts) / ({{ offer_share }}),
                        1
                    )) as bigint)
            end as {{ name }},
        {% else %}
            cast(null as bigint) as {{ name }},
        {% endif %}
    {% endfor %}
    cast({{ larger_share or 'null' }} as double) as larger_control_share,
    row_number() over (order by expected_profit desc nulls last, customers_listed desc, offer_number asc) = 1
        as is_main_offer
from aimed
