# Usage, support tickets and survey scores, each as it is exported. docs/event_tables.md explains the keys.
churn_events:
  usage:
    source: data/usage.parquet
    columns: {dimensions: [seat]}
  tickets:
    source: data/tickets.csv
    columns: {event_at: opened_at, measures: [hours_to_solve]}
    passive: true
  surveys:
    source: data/surveys.csv
    columns: {event_at: answered_at, measures: [score]}
    passive: true
