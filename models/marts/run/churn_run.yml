models:
  - name: churn_run
    description: One row, for this build.
    config:
      meta:
        row_order: built_at
    columns:
      - name: built_at
        data_type: timestamp
        description: When the build started, in UTC.
      - name: is_demo
        data_type: boolean
        description: Whether the data is the generated demo.
      - name: is_tested_out_of_time
        data_type: boolean
        description: False for a labelled table, which has no dates to test on.
      - name: first_date
        data_type: date
        description: The first day of the history.
      - name: last_date
        data_type: date
        description: The day of its newest row.
      - name: as_of_date
        data_type: date
        description: The first day that the data does not fully cover. Live scores are taken at it.
      - name: active_days
        data_type: integer
        description: The active window in force.
      - name: horizon_days
        data_type: integer
        description: The horizon in force.
      - name: value_days
        data_type: integer
        description: W, the days over which revenue is forecast and a campaign's is counted. Null without amounts.
      - name: late_days
        data_type: integer
        description: How long labels wait for late rows.
      - name: grace_days
        data_type: integer
        description: The longest gap in a subscription that is no churn. Labels wait for it too. Null without subscriptions.
      - name: rows_read
        data_type: bigint
        description: Rows of events, subscriptions or the labelled table.
      - name: rows_skipped
        data_type: bigint
        description: Those without an id or a date, duplicates and strays.
      - name: rows_without_id
        data_type: bigint
        description: Those without a customer id.
      - name: stray_rows
        data_type: bigint
        description: Those dated after today, or far from all the rest.
      - name: model_name
        data_type: string
        description: The champion.
      - name: model_id
        data_type: string
        description: Identifies the fitted model.
      - name: is_scoring_only
        data_type: boolean
        description: Whether the model is a stored one. The marts that judge it are then those of its training.
      - name: trained_as_of_date
        data_type: date
        description: The as-of date of the build that trained the model.
      - name: first_fitted_date
        data_type: date
        description: The earliest snapshot that it was fitted on.
      - name: last_fitted_date
        data_type: date
        description: The latest one.
      - name: customers_scored
        data_type: bigint
        description: How many customers have a live score.
      - name: customers_listed
        data_type: bigint
        description: How many are to be contacted.
      - name: customers_held_out
        data_type: bigint
        description: How many more are listed as controls. Only a recorded build has any.
      - name: capacity
        data_type: bigint
        description: The most that could be contacted.
      - name: record_status
        data_type: string
        description: preview without churn_record; new where this build was recorded; repeat where its date already was.
      - name: cooldown_days
        data_type: integer
        description: How long after a recorded listing a customer is left off the list.
      - name: ranked_by
        data_type: string
        description: >-
          expected profit or, without money settings, probability or churn reduction, each times value if there is one.
      - name: expected_profit
        data_type: double
        description: What contacting the list should earn. Null without money settings.
      - name: expected_profit_low
        data_type: double
        description: The same, if the odds of churn are lower by as much as the test's were off, or as chance allows. The save rate and the values stay as they are.
      - name: expected_profit_high
        data_type: double
        description: The same, if they are that much higher.
      - name: test_predicted_churn
        data_type: double
        description: The champion's mean probability on the newest held-out rows.
      - name: test_observed_churn
        data_type: double
        description: The share of them who churned.
      - name: is_test_churn_far_off
        data_type: boolean
        description: Whether those two differ by over 15% of the predicted rate, or of its complement if that is smaller, and by more than chance.
      - name: profit_saving_none
        data_type: double
        description: The same at a save rate of 0, which is the campaign's cost.
      - name: profit_saving_all
        data_type: double
        description: The same at a save rate of 1. Other rates lie on the line between the two.
      - name: expected_cost
        data_type: double
        description: What the contacts are expected to cost.
      - name: budget
        data_type: double
        description: churn_budget. Null where there is none.
      - name: main_offer
        data_type: string
        description: >-
          The offer that earns most of the list's profit, or else that most contacts get. The next eight columns describe it, and churn_offers has every offer.
      - name: assumed_save_rate
        data_type: double
        description: Its save rate in the settings. Null where there is none.
      - name: save_rate
        data_type: double
        description: The average rate that prices it. This moves from the assumed one to the measured one.
      - name: offer_cost
        data_type: double
        description: Its offer cost.
      - name: contact_cost
        data_type: double
        description: Its contact cost.
      - name: offer_stage
        data_type: string
        description: assumed, measured (one rate for all) or personal (the effect differs between customers).
      - name: listings_to_next_stage
        data_type: bigint
        description: >-
          About how many more listings need an outcome, at churn_control_share. Null at the last stage, or without
          controls.
      - name: larger_control_share
        data_type: double
        description: A share of controls that would get there sooner.
      - name: listings_at_larger_share
        data_type: bigint
        description: How many it would take at that share.
      - name: unaided_return_share
        data_type: double
        description: The share of the training snapshots' churners who were back before the as-of date.
      - name: settings
        data_type: string
        description: Every setting, as JSON.
      - name: churn_version
        data_type: string
        description: The version of this package.
      - name: library_versions
        data_type: string
        description: The versions of Python and the main libraries.
