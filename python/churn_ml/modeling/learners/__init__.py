"""Algorithms that read a matrix. Each fit uses one thread, so that it repeats."""
