models:
  - name: churn_contacts
    description: The record. One row per listing, in either arm, of every recorded build. Empty until one is recorded.
    config:
      meta:
        row_order: snapshot_date, priority
    data_tests:
      - churn.has_key:
          name: key_of_churn_contacts
          arguments: {key: "customer_id, snapshot_date"}
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: snapshot_date
        data_type: date
        description: The as-of date of the build that listed them.
      - name: arm
        data_type: string
        description: contact, or control for those held out.
      - name: priority
        data_type: bigint
        description: Their place on that list.
      - name: churn_probability
        data_type: double
        description: Their score on that date.
      - name: customer_value
        data_type: double
        description: What losing them would cost or, where no value was vouched for, the revenue at stake.
      - name: is_value_vouched
        data_type: boolean
        description: Whether customer_value is a profit that the user gave, so that results can be put in money.
      - name: expected_profit
        data_type: double
        description: What the contact was expected to earn. Null without money settings.
      - name: model_id
        data_type: string
        description: Identifies the fitted model that scored them.
      - name: horizon_days
        data_type: integer
        description: The horizon in force. The listing is measured over it, whatever is set later.
      - name: late_days
        data_type: integer
        description: How long its label waits for late rows and, with subscriptions, late renewals.
      - name: cooldown_days
        data_type: integer
        description: The cooldown in force.
      - name: control_share
        data_type: double
        description: The chance that each listing had of being a control.
      - name: assumed_save_rate
        data_type: double
        description: The save rate that was assumed. Null where none was.
      - name: offer_cost
        data_type: double
        description: The offer cost in force.
      - name: contact_cost
        data_type: double
        description: The contact cost in force.
      - name: offer
        data_type: string
        description: >-
          The offer that was drawn. Null for a control, whose terms are those of the offer that was planned.
      - name: offer_chances
        data_type: string
        description: The chance that this listing had of each offer, as a JSON object.
      - name: discount
        data_type: double
        description: The discount in force.
      - name: churn_reduction
        data_type: double
        description: The drop in churn that was expected.
      - name: expected_cost
        data_type: double
        description: What the contact was expected to cost.
