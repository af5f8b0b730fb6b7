CREATE TABLE homes (
    id INTEGER PRIMARY KEY,
    backend TEXT NOT NULL,
    path TEXT NOT NULL,
    -- Whether it was a saved account's when it was last listed.
    saved INTEGER NOT NULL DEFAULT 0,
    listed_at REAL,
    UNIQUE (backend, path)
);

CREATE TABLE conversations (
    id INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL,
    backend TEXT NOT NULL,
    cwd TEXT,
    project TEXT,
    forked_from TEXT,
    title TEXT,
    -- The time of its last message.
    at REAL NOT NULL DEFAULT 0,
    -- Whether the vendor's totals have yet to be shared among its calls.
    unsettled INTEGER NOT NULL DEFAULT 0,
    UNIQUE (session_id, backend)
);
CREATE INDEX conversations_unsettled ON conversations (id) WHERE unsettled;
CREATE INDEX conversations_by_parent ON conversations (forked_from) WHERE forked_from IS NOT NULL;

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    home INTEGER NOT NULL,
    key TEXT NOT NULL,
    version TEXT NOT NULL,
    changed_at REAL NOT NULL,
    unread INTEGER NOT NULL DEFAULT 1,
    conversation INTEGER,
    subagent INTEGER NOT NULL DEFAULT 0,
    skipped INTEGER NOT NULL DEFAULT 0,
    unfinished INTEGER NOT NULL DEFAULT 0,
    cursor TEXT,
    UNIQUE (home, key)
);
CREATE INDEX sources_unread ON sources (changed_at) WHERE unread;
CREATE INDEX sources_by_age ON sources (changed_at);
CREATE INDEX sources_by_conversation ON sources (conversation);
CREATE INDEX sources_flawed ON sources (skipped, unfinished) WHERE skipped OR unfinished;

-- Messages in a row. The low bits of an id are the conversation's id, so that a match needs no join.
CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL,
    messages BLOB NOT NULL
);
CREATE INDEX passages_by_source ON passages (source);
CREATE VIRTUAL TABLE words USING fts5 (text, content = '', detail = none, columnsize = 0, tokenize = 'ascii');

CREATE TABLE calls (
    -- A hash of the call's key.
    id INTEGER PRIMARY KEY,
    conversation INTEGER NOT NULL,
    at REAL NOT NULL,
    model TEXT NOT NULL,
    input INTEGER NOT NULL,
    output INTEGER NOT NULL,
    cache_read INTEGER NOT NULL,
    cache_write INTEGER NOT NULL,
    cache_write_1h INTEGER NOT NULL,
    usd REAL,
    -- 0: made here. 1: copied by a fork. 2: what a vendor's total has beyond the recorded calls.
    -- 3: made, but with no count. Its usd is 0 once a total covers it.
    origin INTEGER NOT NULL
);
CREATE INDEX calls_by_conversation ON calls (conversation, at);
CREATE INDEX calls_by_time ON calls (at);

CREATE TABLE totals (
    conversation INTEGER NOT NULL,
    model TEXT NOT NULL,
    at REAL NOT NULL,
    total TEXT NOT NULL,
    PRIMARY KEY (conversation, model, at)
) WITHOUT ROWID;

-- Paths whose change shows that the index is behind: a recent source, or else something in the home.
CREATE TABLE watched (
    home INTEGER NOT NULL,
    path TEXT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (home, path)
) WITHOUT ROWID;

-- What the price library answered, because it takes long to load.
CREATE TABLE list_prices (
    model TEXT NOT NULL,
    day TEXT NOT NULL,
    asked_at REAL NOT NULL,
    tiers TEXT NOT NULL,
    PRIMARY KEY (model, day)
) WITHOUT ROWID;
