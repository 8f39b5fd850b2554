with compared as (
    select
        what_if.feature,
        what_if.value,
        scores.risk_decile,
        scores.churn_probability as probability_now,
        what_if.churn_probability as probability_if
    from {{ ref('churn', 'int_churn__what_if_scores') }} as what_if
    inner join {{ ref('churn', 'int_churn__scores') }} as scores on what_if.customer_id = scores.customer_id
)

select
    compared.feature,
    compared.value,
    segments.segment,
    count(*) as customers,
    avg(compared.probability_now) as mean_probability,
    avg(compared.probability_if) as hypothetical_mean_probability,
    avg(compared.probability_if - compared.probability_now) as hypothetical_change,
    'A hypothesis to test: the model shows association, not the effect of making this change.' as caution
from compared
inner join (values ('all', 10), ('top_decile', 1)) as segments (segment, last_decile)
    on compared.risk_decile <= segments.last_decile
group by compared.feature, compared.value, segments.segment
