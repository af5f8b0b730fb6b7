"""Read your mail, and manage the prompts that wait for members."""
