"""The brain: ranked advice, and charts of capacity and progress."""
