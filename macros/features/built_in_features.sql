{#
    How each fixed feature reads as a reason. A customer's reasons come from different themes.
    Features that measure one thing share a theme, since a model may play them off against each other.
    In a phrase, {value} is the feature itself, {other_feature} another, and `:day` adds a unit.
#}
{% macro built_in_features() %}
    {% set rhythm = 'usually returns every {gap_mean_days:day}, silent for {recency_days}' %}
    {% set once = 'active on one day only' %}
    {% set wording = [
        ('recency_days', 'silence', 'silent for {value:day}', 'never active'),
        ('overdue_ratio', 'silence', rhythm, 'silent for {recency_days:day} since their only visit'),
        ('overdue_max_ratio', 'silence', 'silent for {recency_days:day}; their longest break was {gap_max_days}',
            'silent for {recency_days:day} since their only visit'),
        ('second_recency_days', 'silence', 'last two visits were {recency_days} and {value:day} ago',
            'silent for {recency_days:day} since their only visit'),

        ('active_days_7', 'silence', 'active on {value} of the last 7 days', none),
        ('active_days_14', 'silence', 'active on {value} of the last 14 days', none),
        ('active_days_30', 'silence', 'active on {value} of the last 30 days', none),
        ('active_days_60', 'silence', 'active on {value} of the last 60 days', none),
        ('active_days_90', 'silence', 'active on {value} of the last 90 days', none),
        ('active_weeks_12', 'silence', 'active in {value} of the last 12 weeks', none),
        ('decayed_days_7', 'silence', 'active on {active_days_14} of the last 14 days', none),
        ('decayed_days_30', 'silence', 'active on {active_days_60} of the last 60 days', none),

        ('active_days_180', 'habit', 'active on {value} of the last 180 days', none),
        ('active_days_365', 'habit', 'active on {value:day} in the last year', none),
        ('active_days_total', 'habit', 'active on {value:day} in all', none),
        ('active_months_12', 'habit', 'active in {value} of the last 12 months', none),
        ('active_quarters_12', 'habit', 'active in {value} of the last 12 quarters', none),
        ('active_days_per_month', 'habit', 'active on {active_days_total} of {days_since_first_activity:day} since first seen', none),
        ('decayed_days_90', 'habit', 'active on {active_days_180} of the last 180 days', none),
        ('decayed_days_365', 'habit', 'active on {active_days_365:day} in the last year', none),
        ('event_count_per_active_day', 'depth', '{value:event} per active day', none),

        ('trend_14', 'trend', '{active_days_14:active day} in the last two weeks, {active_days_prior_14} in the two before', none),
        ('active_days_prior_14', 'trend', '{active_days_14:active day} in the last two weeks, {value} in the two before', none),
        ('trend_long', 'trend', '{active_days_30} of their {active_days_total:active day} fell in the last month', none),

        ('gap_mean_days', 'regularity', '{value:day} between visits on average', once),
        ('gap_max_days', 'regularity', 'once stayed away for {value:day}', once),
        ('gap_last_days', 'regularity', 'took {value:day} to come back last time', once),
        ('gap_variation', 'regularity', 'breaks average {gap_mean_days:day} and run up to {gap_max_days}', once),
        ('earlier_silences', 'regularity', '{value:long break} before', none),
        ('silence_share', 'regularity', '{earlier_silences:long break} among {active_days_total:visit}', once),

        ('spend_30', 'spend', 'spent {value} in the last 30 days', none),
        ('spend_90', 'spend', 'spent {value} in the last 90 days', none),
        ('spend_365', 'spend', 'spent {value} in the last year', none),
        ('spend_total', 'spend', 'spent {value} in all', 'no spend on record'),
        ('spend_per_active_day', 'spend', 'spends {value} per active day', 'no spend on record'),
        ('spend_max_day', 'spend', 'spent at most {value} in a day', 'no spend on record'),
        ('spend_last_day', 'spend', 'spent {value} on their last visit', 'no spend on record'),
        ('refunds_total', 'refunds', 'refunded {value} in all', 'no refunds on record'),

        ('tenure_days', 'tenure', 'a customer for {value:day}', none),
        ('days_since_signup', 'tenure', 'signed up {value:day} ago', 'no sign-up date'),
        ('days_since_first_activity', 'tenure', 'first seen {value:day} ago', 'never active'),
        ('days_since_first_subscription', 'tenure', 'first subscribed {value:day} ago', none),
        ('days_subscribed_unbroken', 'tenure', 'subscribed for {value:day} without a break', none),

        ('days_since_renewal', 'renewal', 'current term began {value:day} ago', none),
        ('open_subscriptions', 'renewal', '{value:open subscription}', none),
        ('earlier_lapses', 'lapses', 'lapsed {value:time} before', none),
        ('subscription_plan', 'plan', 'on the {value} plan', 'no plan on record'),
        ('monthly_amount', 'plan', 'pays {value} a month', 'no price on record'),
        ('plan_changes', 'plan changes', 'changed plan {value:time}', none),
        ('upgrades', 'plan changes', 'upgraded {value:time}', none),
        ('downgrades', 'plan changes', 'downgraded {value:time}', none),
        ('days_since_plan_change', 'plan changes', 'changed plan {value:day} ago', 'never changed plan'),

        ('retention_contacts', 'contacts', 'contacted by the campaign {value:time}', none),
        ('days_since_retention_contact', 'contacts', 'last contacted {value:day} ago', 'never contacted'),
    ] %}

    {% set features = [] %}
    {% for feature, theme, phrase, phrase_if_missing in wording %}
        {% do features.append({
            'feature': feature, 'theme': theme, 'phrase': phrase, 'phrase_if_missing': phrase_if_missing,
            'origin': 'built in',
        }) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}
