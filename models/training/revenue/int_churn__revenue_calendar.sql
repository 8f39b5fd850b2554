{% do ref('churn', 'int_churn__training_start') %}
{{ config(enabled=churn.is_dated()) }}

with coverage as (
    select * from {{ ref('churn', 'int_churn__coverage') }}
),

usable as (
    select
        possible.snapshot_date,
        greatest(
            possible.label_final_date,
            {{ churn.add_days('possible.snapshot_date', 'coverage.value_days + ' ~ churn.label_wait()) }}
        ) as final_date
    from {{ ref('churn', 'int_churn__possible_snapshots') }} as possible
    inner join coverage on 2 * possible.history_days >= least(possible.active_days, coverage.value_days)
    where not possible.is_in_outage and {{ churn.revenue_source() is not none }}
),

test as (
    select max(usable.snapshot_date) as snapshot_date
    from usable
    inner join coverage on usable.final_date <= coverage.as_of_date
),

last_train as (
    select max(usable.snapshot_date) as snapshot_date
    from usable
    inner join test on usable.final_date <= test.snapshot_date
),

-- Three steps to a window, so that the dates cover several seasons. The same weeks a year ago show this one's.
wanted as (
    select
        {{ churn.add_days('test.snapshot_date', 'floor(-steps.n * '
            ~ churn.days_between('last_train.snapshot_date', 'test.snapshot_date') ~ ' / 3)') }} as latest_date,
        false as is_a_year_ago
    from test
    cross join last_train
    cross join {{ churn.numbers(1, 7) }} as steps
    union all
    select
        snapshot_date as latest_date,
        false as is_a_year_ago
    from test
    union all
    select
        least({{ churn.add_days('coverage.as_of_date', -364) }}, test.snapshot_date) as latest_date,
        true as is_a_year_ago
    from coverage
    inner join test on test.snapshot_date is not null
),

nearest as (
    select
        wanted.is_a_year_ago,
        max(usable.snapshot_date) as snapshot_date
    from wanted
    inner join usable on wanted.latest_date >= usable.snapshot_date
    group by wanted.latest_date, wanted.is_a_year_ago
),

chosen as (
    select
        snapshot_date,
        bool_or(is_a_year_ago) as is_a_year_ago
    from nearest
    group by snapshot_date
)

select
    chosen.snapshot_date,
    chosen.is_a_year_ago,
    case
        when chosen.snapshot_date = test.snapshot_date then 'test'
        when chosen.snapshot_date <= last_train.snapshot_date then 'train'
        else 'between'
    end as split,
    {{ churn.windows_at('chosen.snapshot_date') }},
    true as is_label_final,
    coverage.value_days,
    coverage.horizon_days as usual_horizon_days,
    {{ churn.follow_up_days() }} as follow_up_days,
    {% for stage, day in {'test': 'test.snapshot_date', 'live': 'coverage.as_of_date'}.items() %}
        {{ churn.add_days('chosen.snapshot_date', churn.follow_up_days() ~ ' + ' ~ churn.label_wait()) }} <= {{ day }}
            as is_followed_up_for_{{ stage }},
    {% endfor %}
    {{ churn.revenue_source() == 'subscriptions' }} as is_billed
from chosen
cross join coverage
cross join test
cross join last_train
