name: churn
version: 0.1.0
config-version: 2
require-dbt-version: [">=1.12.0", "<1.13.0"]
profile: churn

model-paths: [models]
seed-paths: [seeds]
macro-paths: [macros]
test-paths: [tests/dbt]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  # Logging every query takes a twentieth of a small build. `--log-level-file debug` brings that back.
  log_level_file: info
  # It can read none of these models, and would try each before Jinja does.
  static_parser: false

models:
  churn:
    +materialized: churn_light_table
    # `dbt build --select tag:churn_scoring` scores from the stored model. What is not tagged stays as it was trained.
    inputs: &scoring {+tags: churn_scoring}
    history:
      coverage: *scoring
      customers: *scoring
      revenue: *scoring
      outcomes: *scoring
    gates:
      findings: *scoring
    scoring: *scoring
    campaign: *scoring
    marts:
      +tags: churn_scoring
      +contract:
        enforced: true
    publishing: *scoring

seeds:
  churn: *scoring
