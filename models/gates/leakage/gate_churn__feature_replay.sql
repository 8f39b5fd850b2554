{{ config(enabled=churn.is_dated()) }}

{% set replayed = ref('churn', 'int_churn__replayed_features') %}
{% set replayed_columns = churn.column_kinds(replayed) %}
{% set features = churn.example_features() %}
{% set compared = features | select('in', replayed_columns) | list %}

with replays as (
    select
        replay_variant,
        {% for name in compared %}{{ churn.quoted(name) }}, {% endfor %}
        customer_id,
        snapshot_date
    from {{ replayed }}
    union all
    select
        'built' as replay_variant,
        {% for name in compared %}{{ churn.quoted(name) }}, {% endfor %}
        customer_id,
        snapshot_date
    from {{ ref('churn', 'churn_examples') }}
),

differences as (
    select
        other.replay_variant,
        {%- for name in compared %}
            count(*) filter (where {{ churn.has_changed(name, features[name], 'intact', 'other') }})
                as {{ churn.quoted(name) }},
        {%- endfor %}
        0 as customer_id
    from replays as intact
    inner join replays as other
        on intact.customer_id = other.customer_id and intact.snapshot_date = other.snapshot_date
    where intact.replay_variant = 'intact' and other.replay_variant <> 'intact'
    group by other.replay_variant
),

by_feature as (
    select
        feature,
        max(changed_rows) filter (where replay_variant <> 'built') as changed_by_future,
        max(changed_rows) filter (where replay_variant = 'built') as changed_since_replay
    from differences
    unpivot (changed_rows for feature in ({% for name in compared %}{{ churn.quoted(name) }}, {% endfor %}customer_id))
    group by feature
)

select
    'error' as severity,
    descriptions.label as subject,
    'The feature ' || descriptions.label || case
        when by_feature.changed_by_future > 0
            then
                ' leaks the future: it changed on ' || by_feature.changed_by_future
                || ' replayed rows when the data from the snapshot on was deleted or altered.'
                || ' Let it read only rows whose known_date is before cutoff_date.'
        else
            ' in churn_examples is not what the feature SQL gives for that customer alone, so it may leak.'
            || ' Build it in the macro default__churn_custom_features, where the replay can check it.'
    end as message
from {{ ref('churn', 'int_churn__feature_descriptions') }} as descriptions
left join by_feature on descriptions.feature = by_feature.feature
where
    descriptions.user_choice is distinct from 'exclude'
    and (
        by_feature.feature is null
        or by_feature.changed_by_future > 0
        -- A custom feature may compare a customer with others, whom the sample leaves out.
        or (by_feature.changed_since_replay > 0 and descriptions.origin <> 'custom')
    )
