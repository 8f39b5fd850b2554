churn:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('CHURN_WAREHOUSE', 'warehouse.duckdb') }}"
      threads: 4
      config_options:
        autoinstall_known_extensions: false
        # Past this, DuckDB spills to disk. The Python models need their own memory on top.
        memory_limit: "{{ env_var('CHURN_MEMORY_LIMIT', '5GB') }}"
      settings:
        # The warehouse is scratch space, and these codecs take longer than reading the input does.
        disabled_compression_methods: fsst,dict_fsst,alprd,zstd
    # Spark on this machine. docs/spark.md shows how to point at a cluster.
    spark:
      type: churnspark
      schema: "{{ env_var('CHURN_SPARK_SCHEMA', 'churn') }}"
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('CHURN_SPARK_MASTER', 'local[*]') }}"
        spark.driver.memory: 2g
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: FATAL
        spark.sql.shuffle.partitions: "{{ env_var('CHURN_SPARK_PARTITIONS', '8') }}"
        # Joins by hash where a partition turns out small, in place of sorting both sides.
        spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold: 64m
        # The first level is for few groups, and here most are customers.
        spark.sql.codegen.aggregate.map.twolevel.enabled: "false"
        spark.sql.warehouse.dir: "{{ env_var('CHURN_SPARK_DIR', 'spark_warehouse') }}/tables"
        spark.hadoop.javax.jdo.option.ConnectionURL: >-
          jdbc:derby:{{ env_var('CHURN_SPARK_DIR', 'spark_warehouse') }}/catalog;create=true
