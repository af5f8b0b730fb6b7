"""Takes the work of a task or a member to the pipeline, and sends it back when it fails."""
