models:
  - name: int_churn__new_entry
    description: One row per customer that this build adds to the record. Empty unless it records a new date.

  - name: int_churn__outcomes
    description: One row per recorded score whose window has closed, with what then happened.

  - name: int_churn__trial
    description: One row per listing of the recorded campaign, or of churn_experiment where that is set.

  - name: int_churn__trial_effects
    description: One row per contacted arm and measure, with its effect against the control and the standard error.

  - name: int_churn__contacts
    description: One row per recorded listing, this build's included.
