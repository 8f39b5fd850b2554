from churn_ml import __version__

version = __version__
