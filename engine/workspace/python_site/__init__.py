"""What `validate` gets on its PYTHONPATH."""
