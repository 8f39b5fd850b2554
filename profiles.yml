churn:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('CHURN_WAREHOUSE', 'warehouse.duckdb') }}"
      threads: 2
      config_options:
        autoinstall_known_extensions: false
