{% set is_table = not churn.is_dated() %}

with offers as (
    select * from {{ ref('churn', 'int_churn__offers') }}
),

trials as (
    select * from {{ ref('churn', 'int_churn__effect_models') }}
),

unmatched as (
    select trials.offer from trials
    anti join offers on trials.offer = offers.trial_name
)

select
    'error' as severity,
    'discount' as subject,
    'churn_offers gives ' || {{ churn.listing('offer') }} || ' a discount, but no input says what customers spend.'
    || ' Name the amount column, or give its usual cost as offer_cost.' as message
from offers
where discount > 0 and {{ not churn.is_dated() or not churn.revenue_source() }}
having count(*) > 0

union all
select
    'warning' as severity,
    'churn_budget' as subject,
    'churn_budget limits nothing, since no offer has a cost. Set churn_contact_cost, churn_offer_cost or churn_offers.'
        as message
from offers
having {{ churn.has_budget() }} and max(contact_cost + offer_cost + discount) = 0

union all
select
    '{{ "warning" if is_table else "note" }}' as severity,
    'churn_offers' as subject,
    'What was learned of ' || left({{ churn.listing('offer') }}, 200) || ' is not used, since no offer has that name.'
    || ' To use it, give an offer that name in churn_offers.' as message
from unmatched
having count(*) > 0

union all
select
    'error' as severity,
    'churn_offers' as subject,
    'churn_offers names ' || offers.offer || ', which the record calls ' || unmatched.offer
    || '. Spell it that way, or what was learned of it is lost.' as message
from unmatched
inner join offers on lower(unmatched.offer) = lower(offers.offer) and offers.trial_name is null

{% if is_table %}
    union all
    select
        'error' as severity,
        'churn_control_arm' as subject,
        'churn_table has the arms ' || left({{ churn.listing('offer') }}, 200) || ', and none called '
        || {{ churn.text(churn.setting('control_arm')) }} || '. Set churn_control_arm to the one that was left alone.'
        || ' If the table is no trial, set churn_table_columns: {arm: null}.' as message
    from trials
    having max(controls) = 0

    union all
    select
        'warning' as severity,
        'arm' as subject,
        'In churn_table, the features tell who had ' || left({{ churn.listing('offer') }}, 200)
        || ', so not everyone had the same chance. The estimates allow for that, but not for anything that the table'
        || ' lacks. Keep only the rows whose arm was drawn at random.' as message
    from trials
    where not has_one_chance
    having count(*) > 0

    {% if churn.setting('population_rate') and not churn.is_dated()
        and 'arm' in churn.column_kinds(ref('churn', 'base_churn__table')) %}
        union all
        select
            'warning' as severity,
            'churn_population_rate' as subject,
            'No effect is learned from the arms of churn_table, since churn_population_rate says that its rows were'
            || ' sampled by their outcome. Give the whole trial, and unset that.' as message
    {% endif %}
{% endif %}
