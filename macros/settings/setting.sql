{# Every setting, less its `churn_` prefix. `demo` is its default in the demo. #}
{% macro setting_definitions() %}
    {{ return({
        'horizon_days': {'kind': 'whole number', 'min': 1, 'max': 3660},
        'active_days': {'kind': 'whole number', 'min': 1, 'max': 3660},
        'value_days': {'kind': 'whole number', 'min': 1, 'max': 365},
        'late_days': {'kind': 'whole number', 'min': 0, 'max': 3660},
        'grace_days': {'kind': 'whole number', 'min': 0, 'max': 366},
        'as_of': {'kind': 'date'},
        'timezone': {'kind': 'time zone', 'default': 'UTC'},
        'snapshots': {'kind': 'snapshots'},
        'passive_event_types': {'kind': 'list', 'default': []},
        'closing_event_types': {'kind': 'list', 'default': []},
        'ignored_end_reasons': {'kind': 'list', 'default': ['paused']},
        'closures': {'kind': 'date ranges', 'default': []},
        'static_attributes': {'kind': 'list', 'default': [], 'demo': ['channel', 'device', 'plan']},
        'exclude_features': {'kind': 'list', 'default': []},
        'allow_features': {'kind': 'list', 'default': []},
        'positive_label': {'kind': 'single value'},
        'population_rate': {'kind': 'number', 'above': 0, 'below': 1},
        'max_training_rows': {'kind': 'whole number', 'min': 1000, 'default': 60000},
        'search': {'kind': 'choice', 'choices': ['fast', 'full'], 'default': 'fast'},
        'search_trials': {'kind': 'whole number', 'min': 1, 'max': 10000, 'default': 50},
        'search_repeats': {'kind': 'whole number', 'min': 1, 'max': 100, 'default': 1},
        'search_rows': {'kind': 'whole number', 'min': 500, 'max': 100000000},
        'what_if': {'kind': 'mapping', 'default': {}},
        'customer_value': {'kind': 'number'},
        'margin': {'kind': 'number', 'above': 0, 'max': 1, 'demo': 0.6},
        'save_rate': {'kind': 'number', 'min': 0, 'max': 1, 'demo': 0.3},
        'offer_cost': {'kind': 'number', 'min': 0, 'default': 0, 'demo': 10},
        'contact_cost': {'kind': 'number', 'min': 0, 'default': 0, 'demo': 1},
        'offers': {'kind': 'offers'},
        'budget': {'kind': 'number', 'min': 0},
        'capacity': {'kind': 'whole number', 'min': 0, 'by_segment': true},
        'segment': {'kind': 'text'},
        'list_columns': {'kind': 'list', 'default': []},
        'list_filter': {'kind': 'text'},
        'currency': {'kind': 'text'},
        'control_share': {'kind': 'number', 'min': 0, 'below': 1, 'default': 0.1},
        'cooldown_days': {'kind': 'whole number', 'min': 0, 'max': 36600},
        'control_arm': {'kind': 'single value', 'default': 'control'},
        'record': {'kind': 'flag', 'default': false},
        'record_dir': {'kind': 'text', 'default': 'record'},
        'database_schema': {'kind': 'text'},
        'backtest_snapshots': {'kind': 'whole number', 'min': 0, 'max': 260, 'default': 0},
        'output_dir': {'kind': 'text', 'default': 'output'},
        'demo': {'kind': 'flag', 'default': project_name == 'churn'},
        'unit_tests': {'kind': 'flag', 'default': false},
    }) }}
{% endmacro %}


{# The checked value of `churn_<name>`. A bad one fails while dbt parses, before any work. #}
{% macro setting(name, use_demo=true) %}
    {% set definition = churn.setting_definitions()[name] %}
    {% set value = var('churn_' ~ name, none) %}
    {% if value is not none %}
        {{ return(churn.checked_setting('churn_' ~ name, value, definition)) }}
    {% elif use_demo and 'demo' in definition and churn.is_demo() %}
        {{ return(definition.demo) }}
    {% endif %}
    {{ return(definition.get('default')) }}
{% endmacro %}


{% macro all_settings() %}
    {% set settings = {} %}
    {% for name in churn.setting_definitions() %}
        {% do settings.update({name: churn.setting(name)}) %}
    {% endfor %}
    {{ return(settings) }}
{% endmacro %}


{% macro is_full_search() %}
    {{ return(churn.setting('search') == 'full') }}
{% endmacro %}


{% macro has_backtest() %}
    {{ return(churn.is_dated() and churn.setting('backtest_snapshots') > 0) }}
{% endmacro %}


{# A numeric setting as SQL: null where it is not set. #}
{% macro number_setting(name, use_demo=true) -%}
    {%- set value = churn.setting(name, use_demo) -%}
    cast({{ 'null' if value is none else value }} as double)
{%- endmacro %}


{# Whether a list setting names a column, ignoring case and outer spaces. #}
{% macro is_listed(column_name, setting_name) %}
    {{ return(column_name | trim | lower in churn.names_in(setting_name)) }}
{% endmacro %}


{% macro names_in(setting_name) %}
    {{ return(churn.setting(setting_name) | map('trim') | map('lower') | list) }}
{% endmacro %}
