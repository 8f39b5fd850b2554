{% set remedy = 'Supply more data, or check churn_horizon_days, churn_active_days and churn_snapshots.'
    if churn.is_dated() else 'Supply more rows, or check churn_positive_label and churn_table_columns.' %}

with examples as (
    select
        customer_id,
        snapshot_date,
        split,
        churned
    from {{ ref('churn', 'churn_examples') }}
),

needs as (
    {% for split, least in churn.least_of_each_class().items() %}
        select
            '{{ split }}' as split,
            {{ least }} as least_of_each
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

splits as (
    select
        split,
        count(*) as customers,
        count(*) filter (where churned) as churners,
        count(*) filter (where not churned) as stayers,
        count(*) filter (where churned) / count(*) as churn_rate
    from examples
    group by split
)

select
    'error' as severity,
    needs.split as subject,
    'The ' || needs.split || ' rows hold ' || case
        when splits.customers is null then 'no customers'
        when splits.churners + splits.stayers = 0 then 'no labels'
        when splits.churners = 0 then 'no churners'
        when splits.stayers = 0 then 'only churners'
        else splits.churners || ' churners and ' || splits.stayers || ' who stayed'
    end || '; they need at least ' || needs.least_of_each || ' of each. {{ remedy }}' as message
from needs
left join splits on needs.split = splits.split
where splits.customers is null or least(splits.churners, splits.stayers) < needs.least_of_each

union all
select
    'error' as severity,
    'grain' as subject,
    count(*) || ' examples occur more than once, such as customer ' || min(customer_id)
    || '. Custom features must return one row per customer_id and snapshot_date.' as message
from (
    select customer_id from examples
    group by customer_id, snapshot_date, {{ 'split' if churn.is_dated() else 'customer_id' }}
    having count(*) > 1
) as repeated
having count(*) > 0

{% if churn.is_dated() %}
    union all
    select
        'error' as severity,
        'live' as subject,
        'Nobody is active at the as-of date, so there is nobody to score. Check churn_as_of and churn_active_days.'
            as message
    from splits
    having count(*) filter (where split = 'live') = 0
{% else %}
    union all
    select
        'note' as severity,
        'no dates' as subject,
        'A labelled table has no dates, so its scores cannot be tested out of time and may flatter the model.'
            as message

    union all
    select
        'note' as severity,
        'live' as subject,
        'Every row has a label, so the ' || sum(stayers) || ' customers who have not churned are scored,'
        || ' each by a fit that did not see them.' as message
    from splits
    having count(*) filter (where split = 'live') = 0

    -- The rate that probabilities will be scaled to, held against the rows that show the true one.
    union all
    select
        '{{ "warning" if churn.setting("population_rate") else "error" }}' as severity,
        'churn_population_rate' as subject,
        'The representative rows churn at ' || round(representative.churn_rate, 4)
        || ', but probabilities would average ' || round(assumed.churn_rate, 4)
        || '. Set churn_population_rate to the true rate.' as message
    from splits as representative
    cross join (
        select coalesce({{ churn.number_setting('population_rate') }}, splits.churn_rate) as churn_rate from splits
        where splits.split = 'train'
    ) as assumed
    where
        representative.split = 'representative'
        -- Far enough apart to matter, and too far to be chance.
        and representative.churn_rate * (1 - assumed.churn_rate)
        / nullif(assumed.churn_rate * (1 - representative.churn_rate), 0) not between 1 / 1.5 and 1.5
        and abs(representative.churn_rate - assumed.churn_rate)
        > 4 * sqrt(assumed.churn_rate * (1 - assumed.churn_rate) / representative.customers)
{% endif %}
