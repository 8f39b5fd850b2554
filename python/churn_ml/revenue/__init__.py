"""Forecasts revenue, and the gap that a churn makes in it."""
