{#
    A select of `rows`, with figures over those that agree in the columns `within`: a `rank`, `running` sums as
    {name: value}, and `totals` as {name: a count or sum}. For any window over all customers.

    The order is by `highest_first`, which is any flags and then one number, and after those by the terms of `then`.
#}
{% macro ranked(rows, within=[], highest_first=[], then=none, rank=none, running={}, totals={}) %}
    {% set order -%}
        {% for key in highest_first %}{{ ', ' if not loop.first }}{{ key }} desc nulls last{% endfor %}{{ ', ' ~ then if then }}
    {%- endset %}
    {{ return(adapter.dispatch('ranked', 'churn')(rows, within, highest_first, order, rank, running, totals)) }}
{% endmacro %}


{% macro default__ranked(rows, within, highest_first, order, rank, running, totals) %}
    {% set group = 'partition by ' ~ within | join(', ') if within else '' %}
    select
        *
        {%- if rank %},
        rank() over ({{ group }} order by {{ order }}) as {{ rank }}
        {%- endif %}
        {%- for name, value in running.items() %},
        sum({{ value }}) over ({{ group }} order by {{ order }} rows unbounded preceding) as {{ name }}
        {%- endfor %}
        {%- for name, value in totals.items() %},
        {{ value }} over ({{ group }}) as {{ name }}
        {%- endfor %}
    from {{ rows }}
{% endmacro %}


{#
    Spark passes a window's partition through one task. So the rows are cut into bands of the order, each is ranked by
    itself, and what the earlier bands hold is added.
#}
{% macro spark__ranked(rows, within, highest_first, order, rank, running, totals) %}
    {% set parts = {} %}
    {% for value in within + highest_first %}
        {% set number %}cast({{ value }} as double){% endset %}
        {% set band %}signum({{ number }}) * floor(64 * (10 + ln(abs({{ number }}) + 1e-4))){% endset %}
        {% do parts.update({'part_' ~ loop.index: value if loop.index <= within | length else band}) %}
    {% endfor %}
    {% set names = parts | list %}
    {% set group = 'partition by ' ~ names[:within | length] | join(', ') if within else '' %}
    {% set earlier_bands -%}
        {{ group }} order by {{ names[within | length:] | join(' desc nulls last, ') }} desc nulls last
        rows between unbounded preceding and 1 preceding
    {%- endset %}
    {% set own_band %}partition by bands.{{ names | join(', bands.') }} order by {{ order }}{% endset %}

    select /*+ broadcast(bands) */
        banded.* except ({{ names | join(', ') }})
        {%- if rank %},
        coalesce(bands.rows_before, 0) + rank() over ({{ own_band }}) as {{ rank }}
        {%- endif %}
        {%- for name, value in running.items() %},
        {% set own %}sum({{ value }}) over ({{ own_band }} rows unbounded preceding){% endset -%}
        coalesce(bands.sum_{{ loop.index }} + {{ own }}, bands.sum_{{ loop.index }}, {{ own }}) as {{ name }}
        {%- endfor %}
        {%- for name in totals %},
        bands.total_{{ loop.index }} as {{ name }}
        {%- endfor %}
    {% set banded -%}
        (select *{% for name, value in parts.items() %}, {{ value }} as {{ name }}{% endfor %} from {{ rows }}) as banded
    {%- endset %}
    from {{ banded }}
    inner join (
        select
            {{ names | join(', ') }}
            {%- if rank %},
            sum(count(*)) over ({{ earlier_bands }}) as rows_before
            {%- endif %}
            {%- for value in running.values() %},
            sum(sum({{ value }})) over ({{ earlier_bands }}) as sum_{{ loop.index }}
            {%- endfor %}
            {%- for value in totals.values() %},
            sum({{ value }}) over ({{ group }}) as total_{{ loop.index }}
            {%- endfor %}
        from {{ banded }}
        group by {{ names | join(', ') }}
    ) as bands
        on {% for name in names %}{{ ' and ' if not loop.first }}banded.{{ name }} <=> bands.{{ name }}{% endfor %}
{% endmacro %}
