selectors:
  - name: churn_scoring
    description: Score from the stored model. A package's selectors are not inherited, so there use tag:churn_scoring.
    definition: tag:churn_scoring
