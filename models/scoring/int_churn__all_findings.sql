{{ config(materialized='view') }}

{{ churn.findings('scoring') }}
