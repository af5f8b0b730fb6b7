ALTER TABLE worktrees ADD COLUMN setup_key TEXT;
ALTER TABLE worktrees ADD COLUMN packed_copies BLOB NOT NULL DEFAULT x'';
UPDATE worktrees SET packed_copies = compress(CAST(copied AS BLOB)) WHERE copied != '[]';
ALTER TABLE worktrees DROP COLUMN copied;

ALTER TABLE worktree_summaries ADD COLUMN has_changes INTEGER NOT NULL DEFAULT 1;
ALTER TABLE worktree_summaries ADD COLUMN stamp TEXT;

ALTER TABLE members ADD COLUMN asleep INTEGER NOT NULL DEFAULT 0;

-- So that members which ended long ago cost nothing.
DROP INDEX members_by_state;
CREATE INDEX members_by_state ON members (state, state_since);
CREATE INDEX members_by_name ON members (name);
CREATE INDEX members_by_folder ON members (cwd);
CREATE INDEX members_not_stopped ON members (state) WHERE asleep OR NOT stopped;

ALTER TABLE members ADD COLUMN notes TEXT NOT NULL DEFAULT '{}';
