{#
    How many customers have a row on each event_date, for each of `keys`. A customer's days are held as bits, thirty to a
    row: count(distinct) would hold a row for each, and on a large log runs out of memory.
#}
{% macro customers_by_day(rows, keys=[]) %}
    {% set epoch = churn.date_literal('0001-01-01') %}
    {% set day = churn.days_between(epoch, 'event_date') %}
    select
        {% for key in keys %}{{ key }}, {% endfor %}
        {{ churn.add_days(epoch, 'first_day + offsets.n') }} as event_date,
        cast(sum(customers) as bigint) as customers
    from (
        select {% for key in keys %}{{ key }}, {% endfor %}first_day, days, count(*) as customers
        from (
            select
                {% for key in keys %}{{ key }}, {% endfor %}
                customer_id,
                {{ day }} - {{ day }} % 30 as first_day,
                bit_or(1 << cast({{ day }} % 30 as integer)) as days
            from {{ rows }}
            group by all
        ) as by_customer
        group by all
    ) as patterns
    cross join {{ churn.numbers(0, 29) }} as offsets
    where (days & (1 << offsets.n)) > 0
    group by all
{% endmacro %}
