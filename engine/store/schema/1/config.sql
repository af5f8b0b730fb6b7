CREATE TABLE trusted_workspaces (
    project TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    at REAL NOT NULL
);
