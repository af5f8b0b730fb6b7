ALTER TABLE checkpoints ADD COLUMN turns INTEGER NOT NULL DEFAULT 1;
ALTER TABLE checkpoints ADD COLUMN skipped TEXT NOT NULL DEFAULT '[]';
ALTER TABLE worktrees ADD COLUMN checkpoint_trouble TEXT;
ALTER TABLE removed_worktrees ADD COLUMN bytes INTEGER;

-- The repositories in whose refs format 2 kept checkpoints and removed worktrees. The supervisor moves those out.
CREATE TABLE unmoved_snapshots (project TEXT PRIMARY KEY);
INSERT INTO unmoved_snapshots SELECT DISTINCT project FROM worktrees;

ALTER TABLE members ADD COLUMN endpoint TEXT;
ALTER TABLE members ADD COLUMN named_after_prompt INTEGER NOT NULL DEFAULT 0;
-- Format 2 did not note where a name came from.
UPDATE members SET named_after_prompt = 1 WHERE origin = 'spawned' AND task_id IS NULL;
ALTER TABLE members ADD COLUMN started_at REAL;
ALTER TABLE members ADD COLUMN standby TEXT;
