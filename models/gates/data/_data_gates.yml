models:
  - name: gate_churn__inputs
    description: Every input has usable rows, and none contradicts itself.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__history
    description: The history is long enough, and reaches the as-of date.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__volume
    description: Activity does not collapse just before the as-of date.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__examples
    description: Every split has both churners and customers who stayed, and no example occurs twice.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__columns
    description: Every column that a setting names exists, and some feature is left to learn from.
    data_tests: [churn.has_no_errors]
