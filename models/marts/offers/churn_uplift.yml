models:
  - name: churn_uplift
    description: >-
      One row per scored customer and offer, with what that offer is expected to do for them.
    config:
      meta:
        row_order: customer_id, offer
    data_tests:
      - churn.has_key:
          name: key_of_churn_uplift
          arguments: {key: "customer_id, offer"}
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: offer
        data_type: string
        description: The offer, by its name in churn_offers. Without that setting it is default, or a table's arm.
      - name: churn_reduction
        data_type: double
        description: >-
          How far the offer lowers their chance of churn. Negative if it raises it, and null if no rate is known.
      - name: is_learned
        data_type: boolean
        description: >-
          Whether that comes from a trial of customers like them. If not, it is the assumed or the cautious estimate.
      - name: expected_cost
        data_type: double
        description: The contact, and the offer and discount if they stay.
      - name: expected_profit
        data_type: double
        description: What giving them the offer should earn. Null without money settings.
