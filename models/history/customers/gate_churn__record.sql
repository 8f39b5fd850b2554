with recording as (
    select * from {{ ref('churn', 'int_churn__recording') }}
),

recorded_scores as (
    select * from {{ ref('churn', 'base_churn__recorded_scores') }}
),

known as (
    select distinct customer_id from {{ churn.customers_of_the_data() }}
),

-- Ids that are written another way than in the data could not be given outcomes.
strangers as (
    select min(recorded_scores.customer_id) as example
    from recorded_scores
    inner join recording on recorded_scores.snapshot_date = recording.newest_recorded_date
    left join known on recorded_scores.customer_id = known.customer_id
    having count(*) > 0 and count(known.customer_id) = 0
)

select
    'error' as severity,
    'churn_as_of' as subject,
    'Refusing to record ' || as_of_date || ', which is before the newest recorded date, ' || newest_recorded_date
    || '. Check the feed and churn_as_of, or unset churn_record to look at an earlier date.' as message
from recording
where record_status = 'new' and as_of_date < newest_recorded_date

union all
select
    'error' as severity,
    'churn_as_of' as subject,
    'Refusing to record ' || as_of_date || ', which is in the future: no earlier date could be recorded after it.'
    || ' Correct churn_as_of.' as message
from recording
where record_status = 'new' and as_of_date > {{ churn.add_days(churn.today(), 1) }}

union all
select
    'error' as severity,
    'churn_cooldown_days' as subject,
    'Refusing to record with a cooldown of ' || cooldown_days || ' days: a customer could change arm while being'
    || ' measured. Set churn_cooldown_days to at least ' || (horizon_days + late_days) || ', or unset it.' as message
from recording
where record_status <> 'preview' and cooldown_days < horizon_days + late_days

union all
select
    'warning' as severity,
    'repeat' as subject,
    as_of_date || ' is already recorded, so the feed may have stalled, unless its build was cut short.'
    || ' The shortlist is the recorded one, less anyone now in churn_do_not_contact, and nothing is added.' as message
from recording
where record_status = 'repeat'

union all
select
    case when recording.record_status = 'preview' then 'warning' else 'error' end as severity,
    'churn_record_dir' as subject,
    'No customer_id in churn_record_dir, such as ' || strangers.example || ', occurs in the data.'
    || ' Write the ids the same way in both (007 is not 7), or point churn_record_dir elsewhere.' as message
from strangers
cross join recording

{% if churn.is_dated() %}
    union all
    select
        'warning' as severity,
        'history' as subject,
        'The history begins on ' || coverage.first_date || ', so the results leave out what was recorded before then.'
        || ' Supply history from ' || min(recorded_scores.snapshot_date) || ' on to measure it all.' as message
    from recorded_scores
    inner join {{ ref('churn', 'int_churn__coverage') }} as coverage
        on recorded_scores.snapshot_date < coverage.first_date
    group by coverage.first_date
{% elif churn.setting('record') %}
    union all
    select
        {% if churn.table_has_ids() %}
            'note' as severity,
            'churn_table' as subject,
            'A labelled table does not say when anyone churned. To measure the campaign, join churn_contacts to the'
            || ' outcomes and give the result as churn_experiment.' as message
        {% else %}
            'error' as severity,
            'churn_table' as subject,
            'Refusing to record a table without customer ids: row numbers name other people next week.'
            || ' Name the customer_id in churn_table_columns.' as message
        {% endif %}
{% endif %}
