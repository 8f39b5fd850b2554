models:
  - name: base_churn__do_not_contact
    description: One row per row of churn_do_not_contact.
    config:
      enabled: "{{ (var('churn_do_not_contact', none) is not none) | as_bool }}"

  - name: base_churn__experiment
    description: One row per row of churn_experiment.
    config:
      enabled: "{{ (var('churn_experiment', none) is not none) | as_bool }}"
