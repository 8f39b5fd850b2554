models:
  - name: gate_churn__feature_replay
    description: No feature changes when everything from its snapshot on is deleted or altered.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__population_replay
    description: Nobody enters or leaves a population when everything from its snapshot on is deleted or altered.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__label_replay
    description: No label changes when everything outside its window is deleted.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__outside_reads
    description: The population, feature and label SQL reads only what the replay can rewind.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__split_overlap
    description: Every split's labels are final before the next split begins.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__unfinished_labels
    description: No label comes from a window that the data does not cover.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__label_columns
    description: No feature is named like the label.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__leak_screen
    description: No supplied column nearly separates the classes by itself, or holds dates after the snapshot.
    data_tests: [churn.has_no_errors]
