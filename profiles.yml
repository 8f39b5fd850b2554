churn:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('CHURN_WAREHOUSE', 'warehouse.duckdb') }}"
      threads: 2
      config_options:
        autoinstall_known_extensions: false
        # Past this, DuckDB spills to disk. The Python models need up to 2 GB on top.
        memory_limit: "{{ env_var('CHURN_MEMORY_LIMIT', '5GB') }}"
        # The warehouse is scratch space, and these codecs take as long as reading the input does.
        disabled_compression_methods: fsst,dict_fsst,alp,alprd,zstd
