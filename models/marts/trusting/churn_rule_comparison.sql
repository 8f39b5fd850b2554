with scores as (
    select * from {{ ref('churn', 'int_churn__banded_scores') }}
),

steps as (
    {{ churn.score_steps('scores', 'model_name, split, snapshot_date') }}
),

placements as (
    select
        model_name,
        split,
        snapshot_date,
        score,
        {{ churn.share_of_stayers_below() }} as churner_placement,
        {{ churn.share_of_churners_above() }} as stayer_placement
    from steps
),

-- How much better the champion places each customer than the rule does.
differences as (
    select
        scores.split,
        scores.snapshot_date,
        scores.churners,
        sum(
            (cast(scores.is_champion as integer) - cast(scores.model_name = 'one_column' as integer))
            * (scores.churners * placements.churner_placement + scores.stayers * placements.stayer_placement)
        ) as difference
    from scores
    inner join placements
        on
            scores.model_name = placements.model_name
            and scores.split = placements.split
            and scores.snapshot_date is not distinct from placements.snapshot_date
            and scores.score = placements.score
    group by scores.split, scores.snapshot_date, scores.customer_id, scores.churners
),

-- DeLong's paired variance. Both rank the same customers, so two separate intervals would overstate the doubt.
margins as (
    select
        split,
        snapshot_date,
        1.96 * sqrt(
            var_samp(difference) filter (where churners = 1) / nullif(sum(churners), 0)
            + var_samp(difference) filter (where churners = 0) / nullif(sum(1 - churners), 0)
        ) as margin
    from differences
    group by split, snapshot_date
),

aucs as (
    select
        split,
        snapshot_date,
        max(roc_auc) filter (where is_champion) as champion_roc_auc,
        max(roc_auc) filter (where model_name = 'one_column') as rule_roc_auc,
        champion_roc_auc - rule_roc_auc as roc_auc_gain
    from {{ ref('churn', 'int_churn__metrics') }}
    where segment = 'all'
    group by split, snapshot_date
),

rule_column as (
    select max(catalog.label) as label
    from {{ ref('churn', 'int_churn__models') }} as models
    inner join {{ ref('churn', 'int_churn__feature_catalog') }} as catalog
        on models.rule_feature = catalog.feature
)

select
    aucs.split,
    aucs.snapshot_date,
    rule_column.label as rule_feature,
    aucs.champion_roc_auc,
    aucs.rule_roc_auc,
    aucs.roc_auc_gain,
    round(aucs.roc_auc_gain - margins.margin, 9) as roc_auc_gain_low,
    round(aucs.roc_auc_gain + margins.margin, 9) as roc_auc_gain_high
from aucs
inner join margins on aucs.split = margins.split and aucs.snapshot_date is not distinct from margins.snapshot_date
cross join rule_column
