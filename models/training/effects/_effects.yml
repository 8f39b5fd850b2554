models:
  - name: int_churn__table_arms
    description: One row per fitted row of a labelled table, with its arm, if it has one.

  - name: int_churn__table_comparisons
    description: One row per offer in a labelled table and customer who had it or was a control.
    config:
      enabled: "{{ (var('churn_table', none) is not none) | as_bool }}"

  - name: int_churn__offer_trial
    description: >-
      One row per offer and listing of known outcome that drew either it or the control, with the chance that it was the
      offer, and the features as they were at the listing.

  - name: int_churn__effect_models
    description: >-
      One row per offer that has an outcome, with its stage and its stored model. balance is the sum of each row's
      variance of arm, to which the precision of the measured rate is proportional.

  - name: int_churn__held_out_effects
    description: >-
      One row per row of an offer's trial, with the effect expected by a fit that did not see it. surprise is whether
      the customer stayed, less the chance of that.
