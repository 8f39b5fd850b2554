"""Fitting, choosing, calibrating and scoring. Nothing here knows of dbt or of the engine."""
