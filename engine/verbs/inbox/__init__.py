"""Your mail, and the prompts that wait for members."""
