"""Give one prompt to several agents or models, and keep the best result."""
