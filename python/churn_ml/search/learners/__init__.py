"""The eight algorithms behind one interface. Each fit uses one thread, so that it repeats."""
