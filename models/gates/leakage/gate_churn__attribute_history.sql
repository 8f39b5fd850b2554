{{ config(enabled=churn.is_dated() and churn.has_input('churn_customers')) }}

with customers as (
    select * from {{ ref('churn', 'stg_churn__customers') }}
),

is_read as (
    select (select count(customers.signed_up_at) from customers) + count(*) > 0 as is_any_column_read
    from {{ ref('churn', 'int_churn__feature_catalog') }}
    where origin like 'given%' and dropped_because is null
),

first_rows as (
    select
        customer_id,
        case when count(valid_from) = count(*) then min(valid_from) end as valid_from
    from customers
    group by customer_id
),

labelled as (
    select
        cohort.snapshot_date,
        cohort.churned,
        case
            when first_rows.customer_id is null then 'never'
            when first_rows.valid_from >= cohort.cutoff_date then 'later'
            else 'already'
        end as has_row
    from {{ ref('churn', 'int_churn__cohort') }} as cohort
    inner join is_read on is_read.is_any_column_read
    left join first_rows on cohort.customer_id = first_rows.customer_id
    where cohort.churned is not null
),

snapshots as (
    select
        snapshot_date,
        count(*) filter (where has_row = 'later') as later,
        count(*) filter (where has_row = 'already') as covered,
        count(*) filter (where has_row <> 'already') as uncovered,
        count(*) filter (where has_row = 'already' and churned) as covered_churners,
        count(*) filter (where has_row <> 'already' and churned) as uncovered_churners,
        count(*) filter (where churned) / count(*) as churn_rate
    from labelled
    group by snapshot_date
),

compared as (
    select
        *,
        covered_churners / covered as covered_rate,
        uncovered_churners / uncovered as uncovered_rate,
        (covered_churners / covered - uncovered_churners / uncovered)
        / sqrt(churn_rate * (1 - churn_rate) * (1 / covered + 1 / uncovered)) as standard_errors
    from snapshots
    where least(covered, uncovered) >= 10 and churn_rate > 0 and churn_rate < 1
)

select
    'error' as severity,
    'churn_customers' as subject,
    'Having a row in churn_customers gives the label away: at ' || snapshot_date || ', ' || covered_churners || ' of '
    || covered || ' customers with one churn, and ' || uncovered_churners || ' of ' || uncovered || ' without. '
    || case
        when standard_errors > 0
            then
                'The history starts too late: a first valid_from seems to be the row''s last update. Set valid_from and'
                || ' valid_to to null in churn_customers_columns, and list what never changes in'
                || ' churn_static_attributes.'
        else 'Those who left seem to have been deleted. Supply their rows too, or unset churn_customers.'
    end as message
from compared
where
    (
        standard_errors > 5
        and later >= 0.8 * uncovered
        and covered_rate * (1 - uncovered_rate) > 4 * uncovered_rate * (1 - covered_rate)
    )
    or (
        standard_errors < -5
        and uncovered_rate >= 0.85
        and uncovered_churners >= 0.15 * (covered_churners + uncovered_churners)
        and uncovered_rate * (1 - covered_rate) > 30 * covered_rate * (1 - uncovered_rate)
    )
qualify row_number() over (order by abs(standard_errors) desc, snapshot_date asc) = 1
