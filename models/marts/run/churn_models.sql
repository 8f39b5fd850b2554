select
    model_name,
    is_champion,
    stage,
    model_id,
    recipe,
    is_calibrated,
    fitted_rows,
    fitted_churn_rate,
    validation_auc_gain,
    validation_auc_gain_error
from {{ ref('churn', 'int_churn__models') }}
