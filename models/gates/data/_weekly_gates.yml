models:
  - name: gate_churn__record
    description: The record and the do-not-contact list go with the data, and a build that records is fit to.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__stored_model
    description: A build that scores without training has the features that the stored model was trained on.
    data_tests: [churn.has_no_errors]

  - name: gate_churn__experiment
    description: The outside trial has a control, and an arm to compare with it.
    data_tests: [churn.has_no_errors]
