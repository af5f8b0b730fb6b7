"""The store: the SQLite file, its tables, the event log and named locks."""
