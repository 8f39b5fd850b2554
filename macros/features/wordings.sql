{# The features of each measure and event type, as (key, suffix, wording). A wording may name its siblings by key. #}

{% macro measure_wordings() %}
    {{ return([
        ('recent', '_30', {
            'title': '{name} in the last 30 days', 'phrase': '{name}: {value} in the last 30 days', 'story': 'activity',
            'when': '{value} > 0 and {recency_days} <= 10 and {days_since_first_activity} >= 30',
        }),
        ('daily', '_per_active_day', {'title': '{name} per active day', 'is_steady': true}),
    ]) }}
{% endmacro %}


{# A type is a reason where it has just happened, or where someone who is still active has lost the habit of it. #}
{% macro event_type_wordings() %}
    {{ return([
        ('recent', '_count_30', {
            'title': '{name}: times in the last 30 days', 'phrase': '{name}: {value:time} in the last 30 days',
            'risky': 'low', 'story': 'activity',
            'usual': 'round(30 * ({yearly} - {value}) / (least({days_since_first_activity}, 365) - 30))',
            'when': '{days_since_first_activity} >= 90 and {recency_days} <= 10 and {usual} >= 2 * {value} + 3',
        }),
        ('yearly', '_count_365', {'title': '{name}: times in the last year'}),
        ('recency', '_recency_days', {
            'title': '{name}: days since the last', 'value': '{recent}', 'risky': 'high',
            'phrase': '{name}: {value:time} in the last 30 days, most recently {recency:day} ago',
        }),
    ]) }}
{% endmacro %}
