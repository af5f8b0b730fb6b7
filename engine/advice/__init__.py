"""Rules that say what needs doing next."""
