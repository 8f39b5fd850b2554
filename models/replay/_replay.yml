models:
  - name: int_churn__replay_customers
    description: >-
      The fixed sample of customers that the gates replay: up to 1,000, fewer where they hold many events.

  - name: int_churn__replayed_features
    description: >-
      The population and feature SQL, run again for a sample of customers: once on `intact` inputs, then snapshot by
      snapshot with the future `deleted`, and with it `altered`.
