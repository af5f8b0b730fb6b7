ALTER TABLE worktrees ADD COLUMN base_on_target INTEGER NOT NULL DEFAULT 1;
ALTER TABLE worktrees ADD COLUMN landings TEXT NOT NULL DEFAULT '[]';

-- Format 1 kept only the digest of a trusted table.
ALTER TABLE trusted_workspaces ADD COLUMN settings TEXT;
