models:
  - name: int_churn__search_plan
    description: One row, with what every stage of the search works from.

  - name: int_churn__passes
    description: One row per repeat, pass and fit.

  - name: int_churn__finalists
    description: One row per pass, with the model that it enters for champion. Empty in a fast search.

  - name: int_churn__first_pass
    description: One row per repeat and fit on all features, which is an untuned family, a trial or a tuned family.
    config: &full_search_only
      enabled: "{{ var('churn_search', 'fast') == 'full' }}"

  - name: int_churn__rankings
    description: One row per repeat, ranking method and feature.
    config: *full_search_only

  - name: int_churn__selections
    description: One row per repeat and selection of features, which is a step of SHAP's ablation or another method's choice.
    config: *full_search_only

  - name: int_churn__second_pass
    description: One row per repeat and fit on the kept features.
    config: *full_search_only

  - name: int_churn__search_tests
    description: One row per repeat and tuned model or chosen selection, measured on test rows. Only marts read it.
    config: *full_search_only

  - name: int_churn__pass_comparison
    description: One row, with the difference in test AUC between the winners of the two passes. Only marts read it.
    config: *full_search_only
  - name: int_churn__search_repeats
    description: One row per repeat, with the winner of each pass.
  - name: int_churn__search_methods
    description: One row per way of ranking features.
