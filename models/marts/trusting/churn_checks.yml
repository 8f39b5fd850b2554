models:
  - name: churn_checks
    description: One row per gate.
    config:
      meta:
        row_order: check_kind desc, check_name
    data_tests:
      - churn.has_key:
          name: key_of_churn_checks
          arguments: {key: "check_name"}
    columns:
      - name: check_name
        data_type: string
        description: The gate. Its findings are in the warehouse table gate_churn__<check_name>.
      - name: check_kind
        data_type: string
        description: leakage or data.
      - name: description
        data_type: string
        description: What the gate requires.
      - name: status
        data_type: string
        description: pass or warn. A run that has a fail is never published.
      - name: message
        data_type: string
        description: What the gate found, notes included.
