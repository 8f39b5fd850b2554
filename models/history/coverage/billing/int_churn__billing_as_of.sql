{{ config(enabled=churn.has_subscriptions()) }}

with shortfall as (
    select * from {{ ref('churn', 'int_churn__billing_shortfall') }}
),

rhythm as (
    select * from {{ ref('churn', 'int_churn__billing_rhythm') }}
),

input_days as (
    select
        'churn_subscriptions' as input_name,
        billing_date as row_date
    from {{ ref('churn', 'int_churn__billing_days') }}
    where is_start
    {% if churn.has_events() %}
        union all
        select
            'churn_events' as input_name,
            event_date as row_date
        from {{ ref('churn', 'int_churn__feed_days') }}
        where {{ churn.is_in_every_table('event_date') }}
    {% endif %}
),

gaps as (
    select
        input_days.input_name,
        input_days.row_date,
        {{ churn.days_between('lag(input_days.row_date) over in_order', 'input_days.row_date') }} as gap_days
    from input_days
    semi join {{ ref('churn', 'int_churn__daily_volume') }} as volume
        on input_days.row_date = volume.volume_date and not volume.is_stray
    group by input_days.input_name, input_days.row_date
    window in_order as (partition by input_days.input_name order by input_days.row_date)
    qualify max(input_days.row_date) over (partition by input_days.input_name) < input_days.row_date + 180
),

inputs as (
    select
        input_name,
        max(row_date) as last_date,
        max(max(row_date)) over () as newest_date,
        -- A sparse input's last row is not its end.
        {{ churn.days_between('last_date', 'newest_date') }} >= coalesce(max(gap_days), 0) as has_stopped
    from gaps
    group by input_name
),

limits as (
    select
        inputs.input_name,
        inputs.newest_date,
        case
            when inputs.input_name = 'churn_subscriptions' and shortfall.shortfall_date is not null
                then shortfall.complete_until_date
            -- A billing run that shows no shortfall is whole.
            when
                inputs.input_name = 'churn_subscriptions'
                and {{ churn.is_billing_day('inputs.last_date', 'rhythm') }}
                and (inputs.has_stopped or inputs.last_date = inputs.newest_date)
                then inputs.last_date + 1
            when inputs.has_stopped then inputs.last_date
            else inputs.newest_date
        end as covered_until_date
    from inputs
    cross join shortfall
    cross join rhythm
)

select
    coalesce({{ churn.date_literal(churn.setting('as_of')) }}, min(covered_until_date)) as as_of_date,
    max(covered_until_date) as longest_covered_date,
    min_by(input_name, covered_until_date) filter (where covered_until_date < newest_date) as shortest_input
from limits
