models:
  - name: int_churn__new_entry
    description: One row per customer that this build adds to the record. Empty unless it records a new date.

  - name: int_churn__listing_results
    description: One row per recorded listing, with its outcome, its revenue, and what contacts have cost since.

  - name: int_churn__trial
    description: One row per listing of the recorded campaign, or of churn_experiment where that is set.

  - name: int_churn__trial_effects
    description: One row per contacted arm and measure, with its effect against the control and the standard error.

  - name: int_churn__offer_progress
    description: One row per offer, with its part in today's list, and how many listings its next stage needs.

  - name: int_churn__contacts
    description: One row per recorded listing, this build's included.
