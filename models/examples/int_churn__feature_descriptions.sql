{% set known = {} %}
{% if churn.is_dated() %}
    {% for description in churn.built_in_features() + churn.feature_plan().described %}
        {% do known.update({description.feature: description}) %}
    {% endfor %}
    {% set custom = churn.column_kinds(ref('churn', 'int_churn__custom_features')) %}
    {% set wordings = churn.custom_wordings(custom, churn.example_features()) %}
    {% for name in custom if name not in known %}
        {% do known.update({name: dict(wordings.get(name, {}), origin='custom')}) %}
    {% endfor %}
{% else %}
    {% for column in churn.table_columns() %}
        {% do known.update({column.feature: churn.describe_user_column(column)}) %}
    {% endfor %}
{% endif %}

{% set excluded, allowed = churn.names_in('exclude_features'), churn.names_in('allow_features') %}
{% set rows = [] %}
{% for feature, kind in churn.example_features().items() %}
    {% set description = known.get(feature, {'origin': 'built in'}) %}
    {% set label = description.get('label', feature) %}
    {% set name = description.get('name', feature) %}
    {% set spellings = [label, feature] | map('trim') | map('lower') | list %}
    {% do rows.append([
        feature,
        label,
        name,
        churn.feature_kind(kind),
        description.origin,
        description.get('theme', feature),
        (description.get('title') or label) | replace('{name}', name),
        tojson(description if description.origin == 'built in' or description.get('phrase')
            else dict(description, phrase='{name} is {value}')),
        'exclude' if spellings | select('in', excluded) | list
            else 'allow' if spellings | select('in', allowed) | list
            else 'ended' if description.get('has_ended') else none,
        'steady' if description.get('is_steady') else 'moves',
    ]) %}
{% endfor %}

{{ churn.text_rows(
    ['feature', 'label', 'name', 'kind', 'origin', 'theme', 'title', 'wording', 'user_choice', 'over_time'],
    rows
) }}
