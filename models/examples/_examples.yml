models:
  - name: churn_examples
    description: >-
      Where both ways in meet: one row per customer and snapshot, with its split, label and features.

  - name: int_churn__example_context
    description: What the later stages need to know of each example, other than its features.

  - name: int_churn__feature_catalog
    description: >-
      One row per feature column, with the reason why models leave it out, if they do. Only training rows decide.

  - name: int_churn__feature_descriptions
    description: >-
      One row per feature column of churn_examples: where it came from, and how it reads in words.

  - name: int_churn__given_values
    description: For each column that the user supplied, its values on the training rows, counted by label, in all and in one half.

  - name: int_churn__table_splits
    description: One row per customer of a labelled table, with its split. Row order plays no part.

  - name: gate_churn__examples
    description: Every split has both churners and customers who stayed, and no example occurs twice.
    config: &logged
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]

  - name: gate_churn__columns
    description: Every column that a setting names exists, and some feature is left to learn from.
    config: *logged
    data_tests: [churn.has_no_errors]

  - name: int_churn__example_rows
    description: One row per example, with both its features and its context.
