-- One row per listing, in the one shape that the results read. `retained` is null until the outcome is known.
{% if churn.has_input('churn_experiment') %}
    select
        'experiment' as source,
        coalesce('id ' || customer_id, 'row ' || row_number() over (order by arm, retained, value, revenue))
            as customer_key,
        0 as list_age_days,
        arm,
        case when not is_control then arm end as offer,
        cast(null as string) as offer_chances,
        is_control,
        retained,
        case when count(revenue) over () > 0 then coalesce(revenue, 0) end as revenue,
        cast(null as integer) as revenue_days,
        true as is_revenue_final,
        {% for days in [30, 90, 365] %}
            0e0 as usual_revenue_{{ days }},
        {% endfor %}
        cast(not is_control as integer) * (
            {{ churn.term_of_arm('arm', 'contact_cost') }}
            + {{ churn.term_of_arm('arm', 'offer_cost') }} * cast(retained as integer)
            + {{ churn.term_of_arm('arm', 'discount') }} * greatest(coalesce(revenue, 0), 0)
        ) as paid,
        cast(null as double) as churn_probability,
        coalesce(
            {{ churn.number_setting('customer_value') }}, value, case when count(value) over () > 0 then 0 end
        ) as customer_value,
        {{ churn.number_setting('control_share') if var('churn_control_share', none) is not none
            else 'cast(null as double)' }} as control_share,
        {{ churn.term_of_arm('arm', 'save_rate') }} as assumed_save_rate,
        {{ churn.term_of_arm('arm', 'offer_cost') }} as offer_cost,
        {{ churn.term_of_arm('arm', 'contact_cost') }} as contact_cost,
        cast(null as double) as most_weekly_listings,
        cast(null as integer) as wait_days,
        cast(null as integer) as days_left
    from {{ ref('churn', 'stg_churn__experiment') }}
    where arm is not null
{% else %}
    {% set age = churn.days_between('contacts.snapshot_date', 'recording.as_of_date') %}
    with pool as (
        select nullif(count(*), 0) as customers from {{ ref('churn', 'int_churn__priced_scores') }}
        where split = 'live' and is_worth_contacting
    )

    select
        'record' as source,
        contacts.customer_id as customer_key,
        cast({{ age }} as integer) as list_age_days,
        contacts.arm,
        contacts.offer,
        contacts.offer_chances,
        contacts.arm = 'control' as is_control,
        contacts.retained,
        contacts.revenue,
        contacts.revenue_days,
        contacts.is_revenue_final,
        {% for days in [30, 90, 365] %}
            contacts.revenue_{{ days }}_before * contacts.revenue_days / {{ days }} as usual_revenue_{{ days }},
        {% endfor %}
        contacts.cost + contacts.later_cost as paid,
        contacts.churn_probability,
        case when contacts.is_value_vouched then coalesce(contacts.customer_value, 0) end as customer_value,
        contacts.control_share,
        contacts.assumed_save_rate,
        contacts.offer_cost,
        contacts.contact_cost,
        -- Whoever is listed then rests, so a first list can be far longer than those that follow.
        pool.customers / greatest(ceil(recording.cooldown_days / 7), 1) as most_weekly_listings,
        contacts.horizon_days + contacts.late_days as wait_days,
        wait_days - list_age_days as days_left
    from {{ ref('churn', 'int_churn__listing_results') }} as contacts
    inner join {{ ref('churn', 'int_churn__recording') }} as recording
        on contacts.snapshot_date <= recording.as_of_date
    cross join pool
    -- A closed window with no outcome is one that the data cannot speak for. A labelled table speaks for none.
    where
        contacts.retained is not null
        or ({{ age }} < contacts.horizon_days + contacts.late_days and {{ churn.is_dated() }})
{% endif %}
