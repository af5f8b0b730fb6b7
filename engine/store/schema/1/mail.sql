CREATE TABLE mail (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    run_id TEXT,
    sender_id TEXT,
    sender TEXT NOT NULL,
    recipient_id TEXT NOT NULL,
    text TEXT NOT NULL,
    operation_id TEXT,
    stage TEXT NOT NULL
);
CREATE INDEX mail_by_recipient ON mail (recipient_id, seq);
CREATE INDEX mail_by_stage ON mail (stage, recipient_id, seq);
