"""Start, resume and stop members, and move them between accounts."""
