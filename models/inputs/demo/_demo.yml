models:
  - name: demo_churn__customers
    description: What a company would know of the demo's customers. `device` has no effect on churn.

  - name: demo_churn__events
    description: One row per active day. Activity depends on the plan, and fades as the lifetime runs out.

  - name: demo_churn__lifetimes
    description: The demo's customers, with the lifetime that only the generator knows.
