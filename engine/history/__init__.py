"""The index of all conversations in every account's home: their words for search, and their usage for cost."""
