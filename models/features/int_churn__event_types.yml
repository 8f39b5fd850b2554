models:
  - name: int_churn__event_types
    description: >-
      The event types that get features: the commonest 20 before the last training snapshot, and the passive ones.
