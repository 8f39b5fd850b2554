{{ config(enabled=churn.has_capacity_by_segment() or churn.setting('list_filter') is not none) }}

{% set named = churn.setting('capacity') if churn.has_capacity_by_segment() else {} %}

with scores as (
    select
        scores.segment,
        kept_off.kept_off_because
    from {{ ref('churn', 'int_churn__priced_scores') }} as scores
    left join {{ ref('churn', 'int_churn__kept_off') }} as kept_off on scores.customer_id = kept_off.customer_id
    where scores.split = 'live'
),

segments as (
    select distinct today.segment from {{ churn.segments_today() }} as today
),

named as (
    {{ churn.text_rows(['segment'], named | batch(1) | list) }}
),

without_places as (
    select distinct scores.segment
    from scores
    anti join named on scores.segment = named.segment
    where {{ churn.has_capacity_by_segment() }}
)

select
    'error' as severity,
    'churn_capacity' as subject,
    'churn_capacity names the segment ' || named.segment || ', which no customer is in. Spell it as the data does: '
    || (select left({{ churn.listing('segments.segment') }}, 300) from segments) || '.' as message
from named
anti join segments as known on named.segment = known.segment

union all
select
    'note' as severity,
    'churn_capacity' as subject,
    'churn_capacity gives no places to these segments, so nobody in them is listed: '
    || left({{ churn.listing('segment') }}, 300) || '.' as message
from without_places
having count(*) > 0

union all
select
    case when count(*) = count(kept_off_because) then 'warning' else 'note' end as severity,
    'churn_list_filter' as subject,
    'churn_list_filter keeps ' || count(*) filter (where kept_off_because = 'filtered out') || ' of ' || count(*)
    || ' customers off the list, counting those for whom it is null.' as message
from scores
having bool_or(kept_off_because = 'filtered out')
