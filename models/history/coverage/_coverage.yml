models:
  - name: int_churn__recording
    description: One row. Whether this build is a preview, records a new date, or repeats a recorded one.

  - name: int_churn__coverage
    description: >-
      One row: the span, and the windows in force, each with where it came from.

  - name: int_churn__span
    description: One row. The days that the data covers, and how late its rows arrive.

  - name: int_churn__visits
    description: One row per active day of 5,000 sampled customers, with the gap to their next.

  - name: int_churn__daily_volume
    description: One row per day with events or new subscriptions, strays marked.

  - name: int_churn__events
    description: >-
      The events that this run may see: no strays, and nothing from the as-of date on.

  - name: gate_churn__history
    description: The history is long enough, and reaches the as-of date.
    config: &logged
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: gate_churn__volume
    description: No feed has stopped, and amounts keep their unit.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__output
    description: The output folder belongs to this data, target and record, and every recorded list reached it.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: int_churn__feed_days
    description: One row per day, named table and event type, and one for all of that day's activity.

  - name: int_churn__rhythm
    description: One row. How far apart the log's dates are, where its rows each stand for a week, a month or a quarter.

  - name: int_churn__silences
    description: One row per declared closure, and per outage of the whole log or of a sizeable event type.

  - name: int_churn__clock_stops
    description: One row per stretch of days that features do not count. end_date is the first day after it.

  - name: int_churn__possible_snapshots
    description: One row per date that could be a snapshot, and whether a silence spoils its windows.

  - name: int_churn__default_snapshots
    description: One row per labelled snapshot, unless churn_snapshots names others. Empty where the history is too short.

  - name: int_churn__event_tables
    description: One row per named table of churn_events. The days that it covers, and whether it stops before the others.

  - name: gate_churn__event_tables
    description: The named tables cover the same days, write their customers' ids the same way, and count no money twice.
    config: *logged
    data_tests: [churn.has_no_errors]
