"""Writes the output folder, so that readers only ever see a whole run."""
