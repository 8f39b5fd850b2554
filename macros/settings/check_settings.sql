{% macro reject_setting(name, value, expected) %}
    {{ exceptions.raise_compiler_error(name ~ " must be " ~ expected ~ ", but it is '" ~ value ~ "'.") }}
{% endmacro %}


{% macro checked_setting(name, value, definition) %}
    {% set kind = definition.kind %}
    {% set is_single = value is string or value is not iterable %}
    {% if definition.by_segment and value is mapping and value %}
        {{ return(churn.checked_by_segment(name, value, definition)) }}
    {% elif kind in ['number', 'whole number'] %}
        {{ return(churn.checked_number(name, value, definition)) }}
    {% elif kind == 'date' %}
        {{ return(churn.checked_date(name, value)) }}
    {% elif kind == 'snapshots' %}
        {{ return(churn.checked_snapshots(name, value)) }}
    {% elif kind == 'offers' %}
        {{ return(churn.checked_offers(name, value)) }}
    {% elif kind == 'date ranges' %}
        {{ return(churn.checked_ranges(name, value)) }}
    {% elif kind == 'list' and value is not mapping %}
        {{ return(([value] if is_single else value) | map('string') | list) }}
    {% elif kind == 'time zone' and value | string not in modules.pytz.all_timezones_set %}
        {{ churn.reject_setting(name, value, 'a time zone such as UTC or America/New_York') }}
    {% elif kind == 'choice' and value not in definition.choices %}
        {{ churn.reject_setting(name, value, definition.choices | join(' or ')) }}
    {% elif kind == 'flag' and value is not boolean %}
        {{ churn.reject_setting(name, value, 'true or false') }}
    {% elif kind == 'text' and (value is not string or not value | trim) %}
        {{ churn.reject_setting(name, value, 'text') }}
    {% elif (kind == 'mapping' and value is not mapping) or (kind != 'mapping' and not is_single) %}
        {{ churn.reject_setting(name, value, 'a ' ~ kind) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro checked_number(name, value, definition) %}
    {% set is_whole = definition.kind == 'whole number' %}
    {% set pattern = '-?\\d+(\\.0*)?' if is_whole else '-?(\\d+\\.?\\d*|\\.\\d+)(e-?\\d{1,2})?' %}
    {% set number = value | float(0) %}
    {% set limits = [] %}
    {% set broken = [] if modules.re.fullmatch(pattern, value | string) else ['pattern'] %}
    {% for key, words, comparison in [
        ('min', 'at least', 'ge'), ('above', 'above', 'gt'), ('max', 'at most', 'le'), ('below', 'below', 'lt')
    ] if key in definition %}
        {% do limits.append(words ~ ' ' ~ definition[key]) %}
        {% do broken.extend([number] | reject(comparison, definition[key]) | list) %}
    {% endfor %}
    {% if broken %}
        {{ churn.reject_setting(name, value, ('a ' ~ definition.kind ~ ' ' ~ limits | join(' and ')) | trim) }}
    {% endif %}
    {{ return(number | int if is_whole else number) }}
{% endmacro %}


{% macro checked_by_segment(name, value, definition) %}
    {% if not churn.setting('segment') %}
        {{ churn.reject_setting(name, value, 'one number unless churn_segment is set') }}
    {% endif %}
    {% set numbers = {} %}
    {% for segment, number in value.items() %}
        {% if segment is boolean or segment is none %}
            {{ churn.reject_setting(name, value, 'keyed by text. Put quotes around a segment such as "NO"') }}
        {% endif %}
        {% do numbers.update({segment | string: churn.checked_number(name ~ ' for ' ~ segment, number, definition)}) %}
    {% endfor %}
    {{ return(numbers) }}
{% endmacro %}


{% macro checked_date(name, value) %}
    {% set parts = modules.re.fullmatch('([12]\\d{3})-(0[1-9]|1[0-2])-(\\d\\d)', value | string) %}
    {% if parts %}
        {# Jinja cannot catch the error of Feb 30, so count days from the 1st and see where that lands. #}
        {% set day = modules.datetime.date(parts[1] | int, parts[2] | int, 1)
            + modules.datetime.timedelta(parts[3] | int - 1) %}
    {% endif %}
    {% if not parts or day | string != value | string %}
        {{ churn.reject_setting(name, value, 'a date such as 2024-03-01') }}
    {% endif %}
    {{ return(value | string) }}
{% endmacro %}


{# Each is its first and last day, in any notation. One that names an event_type may have no end. #}
{% macro checked_ranges(name, value) %}
    {% set day = '\\d{4}-\\d\\d-\\d\\d' %}
    {% set is_one = value is string or value is mapping or value is not iterable
        or (value | length == 2 and modules.re.fullmatch(day ~ day, value | join)) %}
    {% set ranges = [] %}
    {% for entry in ([value] if is_one else value) %}
        {% set parts = entry.values() if entry is mapping else [entry] if entry is string or entry is not iterable else entry %}
        {% set days = modules.re.findall(day, parts | join(' ')) | sort %}
        {% if days | length not in [1, 2] %}
            {{ churn.reject_setting(name, entry, 'a list of ranges such as [{from: 2023-12-24, to: 2024-01-02}]') }}
        {% endif %}
        {% set event_type = entry.get('event_type') if entry is mapping else none %}
        {% do ranges.append({
            'from': churn.checked_date(name, days[0]),
            'to': '2999-12-31' if event_type is not none and days | length == 1 else churn.checked_date(name, days[-1]),
            'event_type': event_type,
        }) %}
    {% endfor %}
    {{ return(ranges) }}
{% endmacro %}


{% macro checked_snapshots(name, value) %}
    {% set splits = ['train', 'validation', 'test'] %}
    {% if value is not mapping or value | map('string') | sort != splits | sort or value.values() | reject | list %}
        {{ churn.reject_setting(name, value, '{train: [dates], validation: [dates], test: [dates]}') }}
    {% endif %}
    {% set snapshots = {} %}
    {% for split in splits %}
        {% set days = churn.checked_setting(name, value[split], {'kind': 'list'}) | unique | sort %}
        {% if days | length > 200 %}
            {{ churn.reject_setting(name, days | length ~ ' ' ~ split ~ ' dates', 'at most 200 dates a split') }}
        {% endif %}
        {% for day in days %}
            {% do churn.checked_date(name, day) %}
        {% endfor %}
        {% do snapshots.update({split: days}) %}
    {% endfor %}
    {{ return(snapshots) }}
{% endmacro %}


{# Mistakes that no single var shows. #}
{% macro check_settings_together() %}
    {% set known = churn.input_var_names() %}
    {% for name in churn.setting_definitions() %}
        {% do known.append('churn_' ~ name) %}
    {% endfor %}

    {% set problems = [] %}
    {# In a user's project, other vars may share our prefix or our words. dbt lists only those of the command line. #}
    {% if project_name == 'churn' %}
        {% for name in known if var(name[6:], none) is not none %}
            {% do problems.append(name[6:] ~ ' is not a setting. Write ' ~ name ~ '.') %}
        {% endfor %}
        {% for name in invocation_args_dict.get('vars', {}) if name not in known and 'churn_' ~ name not in known %}
            {% do problems.append(name ~ ' is not a setting. Check its spelling against docs/settings.md.')
                if name.lower().startswith('churn') or not churn.has_custom_features() %}
        {% endfor %}
    {% endif %}

    {% if target.type == 'spark' %}
        {% do problems.append('dbt-spark cannot run the Python models. In profiles.yml, set type: churnspark.') %}
    {% endif %}

    {% if target.type != 'duckdb' %}
        {% for name in churn.database_settings() %}
            {% do problems.append(name ~ ' uses $CHURN_DATABASE_URL, which needs DuckDB. Build on DuckDB, or change it.') %}
        {% endfor %}
    {% endif %}

    {% if churn.has_input('churn_table') %}
        {% for name in ['churn_events', 'churn_subscriptions', 'churn_customers', 'churn_snapshots']
            if churn.has_input(name) %}
            {% do problems.append(name ~ ' does not go with churn_table, which is a way in of its own. Unset one.') %}
        {% endfor %}
    {% endif %}

    {% for name in churn.input_names() if not churn.has_input(name) %}
        {% for option in [name ~ '_columns', name ~ '_format'] if var(option, none) %}
            {% do problems.append(option ~ ' is set, but ' ~ name ~ ' is not. Set it to your file or model.') %}
        {% endfor %}
    {% endfor %}

    {% if churn.is_dated() and not (churn.is_demo() or churn.has_input('churn_customers')) %}
        {% for name in ['segment', 'list_columns'] if churn.setting(name) %}
            {% do problems.append('churn_' ~ name ~ ' takes its values from churn_customers. Set that to your file or model.') %}
        {% endfor %}
    {% endif %}

    {% if churn.setting('record') and churn.is_demo() %}
        {% do problems.append('Refusing to record the demo. Set an input of your own, or unset churn_record.') %}
    {% elif churn.setting('record') and not churn.is_dated() and not churn.setting('as_of') %}
        {% do problems.append('Refusing to record a table without a date. Set churn_as_of to the day it describes.') %}
    {% endif %}

    {% if churn.setting('backtest_snapshots') and not churn.is_dated() %}
        {% do problems.append('churn_backtest_snapshots needs dated history, which churn_table lacks. Unset it.') %}
    {% endif %}

    {% if problems %}
        {{ exceptions.raise_compiler_error(problems | join('\n')) }}
    {% endif %}
{% endmacro %}


{# Checked only once churn's own models run, so that a project's other commands need no settings. #}
{% macro stop_unless_buildable() %}
    {% if churn.is_dated() and not (churn.is_demo() or churn.has_input('churn_events') or churn.has_subscriptions()) %}
        {{ exceptions.raise_compiler_error(
            'There is nothing to learn from. Set churn_events, churn_subscriptions or churn_table, and check their'
            ~ ' spelling. To build the demo, set churn_demo: true.'
        ) }}
    {% endif %}

    {# dbt lets the root project's configs override a package's, and a Python model can only be a table. #}
    {% if churn.node_of('int_churn__library').config.materialized not in ['table', 'churn_light_table'] %}
        {{ exceptions.raise_compiler_error(
            'Your dbt_project.yml sets +materialized for the models of every package, and churn needs tables.'
            ~ ' Move that line under ' ~ project_name ~ ':, or add  churn: {+materialized: table}  beside it.'
        ) }}
    {% endif %}
{% endmacro %}


{# A project's misspelt var cannot be seen from a package, so the log says which ones arrived. #}
{% macro log_settings() %}
    {% set given = [] %}
    {% for name in churn.input_var_names() if churn.has_input(name) %}
        {% do given.append(name ~ ': ' ~ var(name)) %}
    {% endfor %}
    {% for name in churn.setting_definitions() if churn.has_input('churn_' ~ name) %}
        {% do given.append('churn_' ~ name ~ ': ' ~ churn.setting(name)) %}
    {% endfor %}
    {% do log(
        ('Building the demo. ' if churn.is_demo() else '') ~ 'Settings in force on target ' ~ target.name ~ ': '
        ~ (given | join('; ') ~ '; the rest are defaults.' if given else 'the defaults.')
        ~ ('' if churn.is_demo() or churn.has_input('churn_do_not_contact') else ' No churn_do_not_contact is set.'),
        info=true
    ) %}
{% endmacro %}
