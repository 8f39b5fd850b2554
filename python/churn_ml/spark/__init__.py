"""The Spark half of `steps.engine`. Only a build on Spark imports this package."""
