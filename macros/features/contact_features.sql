{# Recorded contacts before the snapshot. The record is never late, so these do not stop at the cutoff. #}
{% macro contact_features(listings, population) %}
    select
        population.customer_id,
        population.snapshot_date,
        count(listings.snapshot_date) as retention_contacts,
        min({{ churn.days_between('listings.snapshot_date', 'population.snapshot_date') }})
            as days_since_retention_contact
    from {{ population }} as population
    left join {{ listings }} as listings
        on population.customer_id = listings.customer_id
        and listings.snapshot_date < population.snapshot_date
        and listings.arm = 'contact'
    group by population.customer_id, population.snapshot_date
{% endmacro %}


{% macro has_recorded_contacts() %}
    {% set listings = ref('churn', 'base_churn__recorded_listings') %}
    {{ return(churn.fetch(listings, 'select arm from ' ~ listings ~ " where arm = 'contact' limit 1") | length > 0) }}
{% endmacro %}
