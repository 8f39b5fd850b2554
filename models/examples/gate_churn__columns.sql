{% set attributes = churn.user_columns(ref('churn', 'base_churn__customers'), churn.customer_roles(), []) %}

with catalog as (
    select * from {{ ref('churn', 'int_churn__feature_catalog') }}
),

attributes as (
    {{ churn.text_rows(['name'], attributes | map(attribute='source') | batch(1) | list) }}
),

named_in_settings as (
    {% set rows = [] %}
    {% for setting in ['static_attributes', 'exclude_features', 'allow_features', 'what_if'] %}
        {% for name in churn.setting(setting) %}
            {% do rows.append(['churn_' ~ setting, name]) %}
        {% endfor %}
    {% endfor %}
    {{ churn.text_rows(['setting', 'name'], rows) }}
),

column_names as (
    select label as name from catalog
    union all
    select feature as name from catalog
    union all
    select name from attributes
    union all
    {{ churn.text_rows(['name'], churn.setting('list_columns') | batch(1) | list) }}
),

usable_names as (
    select
        'churn_static_attributes' as setting,
        name
    from attributes
    union all
    select
        'churn_what_if' as setting,
        label as name
    from catalog
    where dropped_because is null
    union all
    select
        lists.setting,
        column_names.name
    from (values ('churn_exclude_features'), ('churn_allow_features')) as lists (setting)
    cross join column_names
)

select
    'error' as severity,
    named_in_settings.setting as subject,
    named_in_settings.setting || ' names ' || named_in_settings.name || ', which is not among the '
    || case named_in_settings.setting
        when 'churn_static_attributes' then 'attributes of churn_customers'
        when 'churn_what_if' then 'features in use'
        else 'features'
    end || '. Check its spelling.' as message
from named_in_settings
left join usable_names
    on
        named_in_settings.setting = usable_names.setting
        and lower(trim(named_in_settings.name)) = lower(trim(usable_names.name))
where usable_names.name is null

union all
select
    'note' as severity,
    'unused attributes' as subject,
    'Left out these attributes, because today''s value could give away the past: '
    || {{ churn.listing('name') }} || '. Give churn_customers a valid_from, or list those that never change in'
    || ' churn_static_attributes.' as message
from attributes
where
    name not in (
        select catalog.label from catalog
        where catalog.origin in ('given', 'given date')
    )
    and name is distinct from {{ churn.text(churn.setting('segment')) }}
having count(*) > 0

union all
select
    'note' as severity,
    'dropped: ' || dropped_because as subject,
    'Dropped as ' || dropped_because || ': ' || {{ churn.listing('label') }} || '.' as message
from catalog
where dropped_because is not null
group by dropped_because

union all
select
    'error' as severity,
    'no features' as subject,
    'No feature is left to learn from. Supply more columns, or shorten churn_exclude_features.' as message
from catalog
having count(*) filter (where dropped_because is null) = 0
