ALTER TABLE forge_repositories ADD COLUMN forge_id TEXT;
ALTER TABLE forge_repositories ADD COLUMN strict_bases TEXT NOT NULL DEFAULT '[]';
ALTER TABLE pull_requests ADD COLUMN move_to TEXT;
ALTER TABLE worktrees ADD COLUMN parent_landed TEXT;
