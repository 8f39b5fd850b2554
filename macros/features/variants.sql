{#
    The features that each measure, dimension and event type gives: its key in the plan, its suffix, and its wording,
    which may name a sibling by its key.
#}

{% macro measure_variants(is_passive) %}
    {{ return([
        ('recent', '_30', {'title': '{name} in the last 30 days'}),
        ('latest', '_latest', {'title': 'Latest {name}', 'phrase': 'latest {name}: {value}'}),
        ('mean', '_mean', {'title': 'Average {name}', 'phrase': 'average {name}: {value}'}),
        ('change', '_change', {
            'title': 'Change in {name}', 'phrase': 'latest {name}: {latest} (earlier average: {usual})',
            'usual': '{latest} - {value}', 'when': 'abs({value}) >= abs({usual}) / 3',
        }),
    ] + ([] if is_passive else [('daily', '_per_active_day', {'title': '{name} per active day', 'is_steady': true})])) }}
{% endmacro %}


{# The origin `dimension` puts the latest value through the leak screen, as today's status may be stamped on old rows. #}
{% macro dimension_variants() %}
    {{ return([
        ('breadth', '_breadth', {
            'title': '{name}: how many different', 'phrase': '{name}: only {value} different of late',
            'risky': 'low', 'story': 'activity', 'when': '{value} > 0 and {active_days_total} >= 3',
        }),
        ('repeat_share', '_repeat_share', {
            'title': '{name}: share that they came back for', 'phrase': '{name}: came back for {value:percent} of the {breadth} they tried',
            'risky': 'low', 'story': 'activity', 'when': '{breadth} >= 5 and {active_days_total} >= 3',
        }),
        ('favourite', '__favourite', {'title': 'Commonest {name}', 'phrase': 'commonest {name}: {value}'}),
        ('latest', '__latest', {'title': 'Latest {name}', 'phrase': 'latest {name}: {value}', 'origin': 'dimension'}),
        ('mix', '__mix', {
            'title': '{name}: mix, against that of past churners', 'risky': 'high',
            'phrase': 'their {name} mix is more like that of past churners than most', 'when': '{breadth} >= 2',
        }),
    ]) }}
{% endmacro %}


{# A type is a reason where it has just happened, or where someone who is still active has lost the habit of it. #}
{% macro event_type_variants() %}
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
