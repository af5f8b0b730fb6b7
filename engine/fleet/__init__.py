"""Members: finding them, observing them, starting and stopping them."""
