-- One row per invoice. A cancellation's number starts with C, and its quantities are negative.
select
    customerid as customer_id,
    invoiceno as event_id,
    case when invoiceno like 'C%' then 'return' else 'order' end as event_type,
    min(invoicedate) as event_at,
    sum(quantity * unitprice) as amount
from {{ source('till', 'lines') }}
group by customerid, invoiceno
