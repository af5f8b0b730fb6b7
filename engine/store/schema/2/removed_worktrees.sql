ALTER TABLE worktrees ADD COLUMN made_branch INTEGER NOT NULL DEFAULT 1;
ALTER TABLE worktrees ADD COLUMN landed_elsewhere TEXT;

CREATE TABLE removed_worktrees (
    worktree_id TEXT PRIMARY KEY,
    stage TEXT NOT NULL,
    removed_at REAL NOT NULL,
    operation_id TEXT,
    state TEXT NOT NULL,
    admin_name TEXT,
    head TEXT,
    tip TEXT,
    ignored TEXT NOT NULL,
    new_branch TEXT
);
