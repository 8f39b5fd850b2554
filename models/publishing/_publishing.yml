models:
  - name: churn_published
    description: One row per file written. Records the list if asked, then puts the outputs in place.
    config:
      pre_hook: "{{ churn.stop_unless_whole_build() }}"

  - name: int_churn__publication
    description: One row per published mart, with the descriptions from its YAML. Empty in a rehearsal.
