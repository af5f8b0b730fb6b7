"""`rostra demo`: stand-in agents at work on a small shop, through the real engine, in a folder that is thrown away."""
