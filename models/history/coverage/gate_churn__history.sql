{{ config(enabled=churn.is_dated()) }}

with coverage as (
    select
        coverage.*,
        coalesce(greatest({{ churn.days_between('coverage.first_date', 'coverage.as_of_date') }}, 0), 0)
            as history_days,
        3 * (coverage.horizon_days + {{ churn.label_wait() }}) + cast(ceil(coverage.active_days / 2) as integer)
            as needed_days,
        2 * (coverage.value_days + {{ churn.label_wait() }})
        + cast(ceil(least(coverage.active_days, coverage.value_days) / 2) as integer) as needed_value_days
    from {{ ref('churn', 'int_churn__coverage') }} as coverage
),

silences as (
    select * from {{ ref('churn', 'int_churn__silences') }}
),

outages as (
    select {{ churn.listing("first_date || ' to ' || last_date", ' and from ') }} as dates from silences
    where hides_activity and not is_declared
),

shut_since as (
    select
        coalesce(sum(greatest(
            {{ churn.days_in_common('silences', 'coverage.last_date', 'coverage.as_of_date') }}, 0
        )), 0) as shut_days
    from silences
    inner join coverage on silences.is_declared
),

daily_volume as (
    select * from {{ ref('churn', 'int_churn__daily_volume') }}
),

{% if not churn.has_subscriptions() %}
    gaps_held as (
        select {{ churn.share_of_gaps_within('coverage.horizon_days') }} as share
        from {{ ref('churn', 'int_churn__visits') }} as visits
        cross join coverage
    ),
{% endif %}

longest_gap as (
    select coalesce(max(gap_days), 1) as gap_days
    from (
        select {{ churn.days_between('lag(volume_date) over (order by volume_date)', 'volume_date') }} as gap_days
        from daily_volume
        where not is_stray
    ) as gaps
)

select
    'note' as severity,
    'stray dates' as subject,
    'Left out ' || sum(row_count) || ' rows with stray dates, between ' || min(volume_date) || ' and '
    || max(volume_date) || ': they lie after today, or far from all the rest.' as message
from daily_volume
where is_stray
having count(*) > 0

union all
select
    'error' as severity,
    'churn_horizon_days' as subject,
    case
        when outages.dates is not null and coverage.history_days >= coverage.needed_days
            then
                'The log lacks most of its activity from ' || outages.dates
                || ', and too little history is left to learn from.'
                || ' Repair the feed or, if the business was shut, list those dates in churn_closures.'
        else
            'The history is too short. Training, validation and test need '
            || greatest(coverage.needed_days, coverage.history_days + 1)
            || ' days before the as-of date, and the data has ' || coverage.history_days
            || '. Supply more history, or lower churn_horizon_days'
            || case when coverage.late_days > 0 then ', churn_late_days (now ' || coverage.late_days || ')' else '' end
            || ' or {{ "churn_grace_days" if churn.has_subscriptions() else "churn_active_days" }}.'
    end as message
from coverage
cross join outages
where
    not exists (select 1 from {{ ref('churn', 'int_churn__default_snapshots') }})
    and {{ not churn.setting('snapshots') }}

{% if not churn.has_subscriptions() %}
    {% set from_gaps %}
        case
            when gaps_held.share < 0.8
                then 'the longest that the history can test, though it holds only '
                || cast(floor(100 * gaps_held.share) as integer) || '% of the gaps between visits'
            else 'to hold four in five gaps between visits'
        end
    {% endset %}
    union all
    select
        'note' as severity,
        'windows' as subject,
        'Churn is ' || coverage.horizon_days || ' days without activity, '
        || {{ churn.reason_for_window('horizon', from_gaps) }}
        || '. Customers are those active in the last ' || coverage.active_days || ' days, ' || case
            when coverage.active_source = 'data' and coverage.horizon_source = 'data' then 'for the same reason'
            else {{ churn.reason_for_window('active', "'from the gaps between visits'") }}
        end || '.' as message
    from coverage
    cross join gaps_held
{% endif %}

{% if churn.revenue_source() %}
    union all
    select
        'note' as severity,
        'churn_value_days' as subject,
        'Revenue is forecast over ' || value_days || ' days, '
        || {{ churn.reason_for_window('value', "'the longest that the history can test'") }} || '.' as message
    from coverage

    union all
    select
        'error' as severity,
        'churn_value_days' as subject,
        'The history is too short to test a forecast of revenue over ' || value_days || ' days. That needs '
        || needed_value_days || ' days before the as-of date, and the data has ' || history_days
        || '. Supply more history, or set a lower churn_value_days.' as message
    from coverage
    where value_days > horizon_days and history_days < needed_value_days
{% endif %}

union all
select
    'note' as severity,
    'rhythm' as subject,
    'The rows are ' || case period_months when 1 then 'monthly' else period_months || ' months apart' end
    || ', so windows are whole months: ' || active_months
    || ' to be active in, and ' || horizon_months || ' to churn in. Scores are taken at ' || as_of_date || '.'
        as message
from coverage
where period_months is not null and {{ not churn.has_subscriptions() }}

union all
select
    'error' as severity,
    'churn_late_days' as subject,
    'churn_late_days hides the whole active window. Lower it below churn_active_days, or give recorded_at.' as message
from coverage
where blind_days >= active_days and {{ not churn.has_subscriptions() }}

union all
select
    'error' as severity,
    'churn_as_of' as subject,
    'churn_as_of is ' || coverage.as_of_date || ', but the data ends on ' || coverage.last_date
    || '. Set it to the first day that the data does not fully cover.' as message
from coverage
cross join longest_gap
cross join shut_since
where
    {{ churn.days_between('coverage.last_date', 'coverage.as_of_date') }} - shut_since.shut_days
    > greatest(longest_gap.gap_days, 4)
    and {{ not churn.has_subscriptions() }}
