models:
  - name: int_churn__event_types
    description: >-
      The event types that get features: each table's commonest 20 before the last training snapshot, and those
      that the settings name.
