{# In place of dbt-spark's, which takes no Arrow table and writes Delta unless told otherwise. #}
{% macro py_write_table(compiled_code, target_relation) %}
{{ compiled_code }}

from churn_ml.spark.frames import as_frame, writer

writer(as_frame(spark, model(dbtObj(spark.table), spark)), "{{ config.meta_get('clustered_by', '') }}").saveAsTable(
    "{{ target_relation }}", format="{{ config.get('file_format') or 'parquet' }}", mode="overwrite"
)
{% endmacro %}
