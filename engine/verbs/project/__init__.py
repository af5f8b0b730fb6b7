"""List the projects of a run, or add one."""
