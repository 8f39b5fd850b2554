"""The algorithms that only the search tries. They learn churn, and no other target."""
