"""List the projects of a run, add one, or keep its main branch current."""
