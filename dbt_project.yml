name: churn
version: 0.1.0
config-version: 2
require-dbt-version: [">=1.11.0", "<1.12.0"]
profile: churn

model-paths: [models]
seed-paths: [seeds]
macro-paths: [macros]
test-paths: [tests/dbt]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false

models:
  churn:
    +materialized: table
    # `dbt build --select tag:churn_scoring` scores from the stored model. What is not tagged stays as it was trained.
    settings: &scoring {+tags: churn_scoring}
    demo: *scoring
    staging: *scoring
    record: *scoring
    calendar: *scoring
    population: *scoring
    table: *scoring
    replay: *scoring
    results: *scoring
    publishing: *scoring
    features:
      int_churn__features: *scoring
    examples:
      churn_examples: *scoring
      int_churn__example_context: *scoring
      int_churn__feature_descriptions: *scoring
    gates:
      +post-hook: "{{ churn.log_findings(this) }}"
      data:
        gate_churn__examples: *scoring
        gate_churn__experiment: *scoring
        gate_churn__history: *scoring
        gate_churn__inputs: *scoring
        gate_churn__record: *scoring
        gate_churn__stored_model: *scoring
        gate_churn__volume: *scoring
      leakage:
        gate_churn__feature_replay: *scoring
        gate_churn__outside_reads: *scoring
        gate_churn__population_replay: *scoring
    training:
      int_churn__findings: *scoring
    scoring:
      int_churn__listed: *scoring
      int_churn__live_scores: *scoring
      int_churn__priced_scores: *scoring
    explaining:
      int_churn__reasons: *scoring
    monitoring:
      int_churn__live_values: *scoring
    marts:
      +contract:
        enforced: true
      churn_campaign_results: *scoring
      churn_checks: *scoring
      churn_contacts: *scoring
      churn_drift: *scoring
      churn_inputs: *scoring
      churn_monitoring: *scoring
      churn_profit_curve: *scoring
      churn_reasons: *scoring
      churn_run: *scoring
      churn_scores: *scoring
      churn_shortlist: *scoring

seeds:
  churn: *scoring
