models:
  - name: int_churn__recording
    description: One row. Whether this build is a preview, records a new date, or repeats a recorded one.

  - name: int_churn__coverage
    description: >-
      One row: the days that the data covers, and how late its rows arrive.

  - name: int_churn__daily_volume
    description: One row per day with events or new subscriptions, strays marked.

  - name: int_churn__events
    description: >-
      The events that this run may see: no strays, and nothing from the as-of date on.

  - name: int_churn__subscriptions
    description: >-
      The billing rows that this run may see: no start or end from the as-of date on.

  - name: gate_churn__record
    description: The record and the do-not-contact list go with the data, and a build that records is fit to.
    config: &logged
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: gate_churn__history
    description: The history is long enough, and reaches the as-of date.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__volume
    description: Activity does not collapse just before the as-of date.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__output
    description: The output folder belongs to this data, target and record, and every recorded list reached it.
    config: *logged
    data_tests: [churn.has_no_errors]
