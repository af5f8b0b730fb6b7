ALTER TABLE hosts ADD COLUMN via TEXT NOT NULL DEFAULT '[]';
ALTER TABLE hosts ADD COLUMN "copy" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN place TEXT;
ALTER TABLE members ADD COLUMN remote_cwd TEXT;
ALTER TABLE members ADD COLUMN is_guest INTEGER NOT NULL DEFAULT 0;
ALTER TABLE worktrees ADD COLUMN place TEXT;
ALTER TABLE worktrees ADD COLUMN side_branches TEXT NOT NULL DEFAULT '{}';
ALTER TABLE drives ADD COLUMN places TEXT NOT NULL DEFAULT '[]';

CREATE TABLE leases (
    id TEXT PRIMARY KEY,
    place TEXT NOT NULL,
    member_id TEXT,
    launch INTEGER NOT NULL,
    pod TEXT,
    kubectl TEXT NOT NULL,
    created_at REAL NOT NULL,
    state TEXT NOT NULL,
    snapshot TEXT,
    applied TEXT,
    left_out TEXT NOT NULL,
    ignored TEXT NOT NULL,
    unfinished TEXT,
    target_tip TEXT,
    waits_for_command INTEGER NOT NULL
);
