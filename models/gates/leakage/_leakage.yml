models:
  - name: int_churn__replay_customers
    description: >-
      The fixed sample of customers that the gates replay: up to 1,000, fewer where they hold many events.

  - name: int_churn__replayed_features
    description: >-
      The population and feature SQL, run again for a sample of customers: once on `intact` inputs, then snapshot by
      snapshot with the future `deleted`, and with it `altered`.

  - name: gate_churn__feature_replay
    description: No feature changes when everything from its snapshot on is deleted or altered.
    config: &logged
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: gate_churn__population_replay
    description: Nobody enters or leaves a population when everything from its snapshot on is deleted or altered.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__label_replay
    description: No label changes when everything outside its window is deleted.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__outside_reads
    description: The population, feature and label SQL reads only what the replay can rewind.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__split_overlap
    description: Every split's labels are final before the next split begins.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__unfinished_labels
    description: No label comes from a window that the data does not cover.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__label_columns
    description: No feature is named like the label.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__leak_screen
    description: No supplied column gives away all or part of the churners, or holds dates after the snapshot.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__hindsight
    description: No attribute is really a total, or a date of the last activity, that was worked out today.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__attribute_history
    description: Having a row in churn_customers does not give away who stayed.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__copies
    description: A labelled table's rows have not been copied, to balance the classes or by mistake.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: gate_churn__custom_replay
    description: No custom feature of any customer changes when everything from its snapshot on is deleted.
    config: *logged
    data_tests: [churn.has_no_errors]
