-- Each listing's `effect` is noisy, but averages to the drop in churn whatever its chance of contact was.
with listings as (
    select
        offer,
        sort_key,
        churn_probability,
        coalesce(churn_reduction, churn_probability) as churn_reduction,
        surprise * (cast(is_contact as integer) - chance) / (chance * (1 - chance)) as effect,
        count(*) over (partition by offer) as listings
    from {{ ref('churn', 'int_churn__held_out_effects') }}
),

-- From 0 at the top of a ranking to 1 at its foot. Ties share their places.
placed as (
    select
        *,
        {% for ranking, score in {'learned': 'churn_reduction', 'risk': 'churn_probability'}.items() %}
            (rank() over (partition by offer order by {{ score }} desc) - 1) / listings as {{ ranking }}_start,
            count(*) over (partition by offer, {{ score }}) / listings as {{ ranking }}_width,
        {% endfor %}
        effect - avg(effect) over (partition by offer) as effect_offset
    from listings
),

ranked as (
    {% for ranking in ['learned', 'risk'] %}
        select
            offer,
            '{{ ranking }}' as ranking,
            effect,
            {{ ranking }}_start as place,
            {{ ranking }}_width as width,
            effect_offset * (0.5 - {{ ranking }}_start - {{ ranking }}_width / 2) as area,
            effect_offset * (risk_start + risk_width / 2 - {{ ranking }}_start - {{ ranking }}_width / 2) as gain
        from placed
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

cut as (
    select
        ranked.*,
        steps.n / 20 as share_contacted,
        ranked.effect * least(greatest((steps.n / 20 - ranked.place) / ranked.width, 0), 1) as saved
    from ranked
    cross join {{ churn.numbers(0, 20) }} as steps
)

select
    offer,
    ranking,
    share_contacted,
    {% for name, column in {'saved_share': 'saved', 'qini_area': 'area', 'area_over_risk': 'gain'}.items() %}
        avg({{ column }}) as {{ name }},
        avg({{ column }}) - 1.96 * stddev_samp({{ column }}) / sqrt(count(*)) as {{ name }}_low,
        avg({{ column }}) + 1.96 * stddev_samp({{ column }}) / sqrt(count(*)) as {{ name }}_high,
    {% endfor %}
    count(*) as listings
from cut
group by offer, ranking, share_contacted
