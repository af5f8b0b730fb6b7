"""Run a verb by name: find it, authorise it, execute it once and write its receipt."""
