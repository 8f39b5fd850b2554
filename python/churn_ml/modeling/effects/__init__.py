"""Learns from a randomised trial how far an offer lowers each customer's chance of churn."""
