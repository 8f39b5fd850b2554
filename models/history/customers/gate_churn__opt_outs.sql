{{ config(enabled=churn.has_input('churn_do_not_contact')) }}

with counted as (
    select
        count(*) as ids,
        count(*) filter (where is_match) as matched,
        count(*) filter (where is_match and not is_exact_match) as matched_loosely,
        min(customer_id) as example,
        (select min(known.customer_id) from {{ churn.customers_of_the_data() }} as known) as known_example
    from {{ ref('churn', 'int_churn__opt_outs') }}
    where customer_id is not null
)

select
    case when matched = 0 and ids > 0 then 'error' else 'note' end as severity,
    'churn_do_not_contact' as subject,
    case
        when matched = 0 and ids > 0
            then
                'None of the ' || ids || ' ids in churn_do_not_contact, such as ' || example
                || ', is that of a customer, such as ' || coalesce(known_example, 'any')
                || ', so those who opted out would be listed. Give it the ids that the data uses:'
                || ' check customer_id in churn_do_not_contact_columns.'
        else
            'churn_do_not_contact: ' || matched || ' of ' || ids || ' ids match a customer, ' || matched_loosely
            || ' of them only once case, punctuation and leading zeros are ignored.'
    end as message
from counted

union all
select
    'error' as severity,
    'churn_do_not_contact' as subject,
    'None of the ' || sum(row_count) || ' rows of churn_do_not_contact has a customer id.'
    || ' Check customer_id in churn_do_not_contact_columns.' as message
from {{ ref('churn', 'int_churn__opt_outs') }}
having count(*) > 0 and count(customer_id) = 0
