models:
  - name: base_churn__do_not_contact
    description: One row per row of churn_do_not_contact.
    config:
      enabled: "{{ (var('churn_do_not_contact', none) is not none) | as_bool }}"

  - name: base_churn__experiment
    description: One row per row of churn_experiment.
    config:
      enabled: "{{ (var('churn_experiment', none) is not none) | as_bool }}"

  - name: base_churn__customers
    description: One row per row of churn_customers, typed and named by role. Empty where the var is not set.

  - name: base_churn__events
    description: >-
      One row per row of churn_events, typed and named by role. Empty where the var is not set. Named tables lie beneath
      each other: event_table says which a row is from, and their measures and dimensions are named <table>_<column>.

  - name: base_churn__subscriptions
    description: One row per row of churn_subscriptions, typed and named by role.
    config:
      enabled: "{{ (var('churn_subscriptions', none) is not none) | as_bool }}"

  - name: base_churn__table
    description: One row per row of churn_table, typed and named by role.
    config:
      enabled: "{{ (var('churn_table', none) is not none) | as_bool }}"

  - name: int_churn__repeated_events
    description: The first copy of each event whose event_id repeats. First, because later ones were not yet known.

  - name: int_churn__row_counts
    description: >-
      One row per input or named table: how many rows were read, and why any were skipped.

  - name: stg_churn__customers
    description: One row per customer, or per customer and period where there is history.

  - name: stg_churn__events
    description: One row per usable event. known_date is the day on which it had both happened and been recorded.

  - name: stg_churn__experiment
    description: One row per listing of an outside trial.

  - name: stg_churn__subscriptions
    description: One row per billing row.

  - name: stg_churn__table
    description: One row per customer of a labelled table. Without ids, customers go by their row number.

  - name: gate_churn__experiment
    description: The outside trial has a control, and an arm to compare with it.
    config: &logged
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: gate_churn__inputs
    description: Every input has usable rows, and none contradicts itself.
    config: *logged
    data_tests: [churn.has_no_errors]
