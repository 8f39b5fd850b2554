models:
  - name: base_churn__recorded_scores
    description: One row per customer and recorded date at which they were scored. Read afresh by every build.

  - name: base_churn__recorded_listings
    description: One row per customer and recorded date at which they were listed, in either arm.

  - name: gate_churn__output
    description: The output folder and the record belong to this data and this target.
    config:
      post_hook: "{{ churn.log_findings(this) }}"
    data_tests: [churn.has_no_errors]
