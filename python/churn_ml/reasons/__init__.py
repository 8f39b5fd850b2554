"""Why each customer is listed, in words."""
