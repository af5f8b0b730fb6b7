CREATE TABLE accounts (
    backend TEXT NOT NULL,
    label TEXT NOT NULL,
    home TEXT NOT NULL,
    PRIMARY KEY (backend, label),
    UNIQUE (backend, home)
);

CREATE TABLE account_choices (
    backend TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    previous TEXT
);

CREATE TABLE account_moves (
    member_id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    launch INTEGER NOT NULL
);

CREATE TABLE quota_samples (
    backend TEXT NOT NULL,
    home TEXT NOT NULL,
    at REAL NOT NULL,
    windows TEXT NOT NULL,
    limited INTEGER NOT NULL,
    limited_until REAL,
    PRIMARY KEY (backend, home, limited, at)
);
