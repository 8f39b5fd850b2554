-- Who is on the shortlist: those worth contacting, best first, up to capacity.
select
    customer_id,
    snapshot_date,
    money_rank as priority,
    churn_probability,
    customer_value,
    break_even_probability,
    expected_profit,
    'contact' as arm
from {{ ref('churn', 'int_churn__priced_scores') }}
where split = 'live' and is_worth_contacting and money_rank <= capacity
