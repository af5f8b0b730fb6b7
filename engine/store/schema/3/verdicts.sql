-- Every run of `validate`, and every refusal by a commit hook. One without a key is never used again.
CREATE TABLE verdicts (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    "key" TEXT,
    kind TEXT NOT NULL DEFAULT 'validate',
    command TEXT NOT NULL,
    passed INTEGER NOT NULL,
    failure TEXT,
    timed_out INTEGER NOT NULL DEFAULT 0,
    output TEXT,
    at REAL NOT NULL,
    seconds REAL NOT NULL DEFAULT 0,
    worktree_id TEXT,
    work_tree TEXT,
    target_commit TEXT,
    run_id TEXT
);
CREATE INDEX verdicts_by_key ON verdicts ("key") WHERE "key" IS NOT NULL;
CREATE INDEX verdicts_by_worktree ON verdicts (worktree_id) WHERE worktree_id IS NOT NULL;
CREATE INDEX verdicts_by_run ON verdicts (run_id, project) WHERE run_id IS NOT NULL;

-- Format 2 kept verdicts in three places.
INSERT INTO verdicts (id, project, command, passed, failure, output, at)
SELECT 'vd-' || id, project, '', validated, failure, output, started_at FROM integrations
WHERE validated OR failure IS NOT NULL OR output IS NOT NULL ORDER BY rowid;

ALTER TABLE integrations ADD COLUMN verdict_id TEXT;
UPDATE integrations SET verdict_id = (SELECT id FROM verdicts WHERE id = 'vd-' || integrations.id);
ALTER TABLE integrations DROP COLUMN validated;
ALTER TABLE integrations DROP COLUMN failure;
ALTER TABLE integrations DROP COLUMN output;
CREATE INDEX integrations_by_verdict ON integrations (verdict_id) WHERE verdict_id IS NOT NULL;
CREATE VIEW integrations_with_verdict AS
SELECT i.rowid AS rowid, i.*, coalesce(v.passed, 0) AS validated, v.failure, v.output
FROM integrations i LEFT JOIN verdicts v ON v.id = i.verdict_id;

INSERT INTO verdicts (id, project, command, passed, failure, output, at, worktree_id, work_tree, target_commit)
SELECT 'vd-' || id, project, json_extract(last_check, '$.command'), json_extract(last_check, '$.verdict') = 'passed',
    iif(json_extract(last_check, '$.verdict') = 'passed', NULL, '`validate` failed on the combined result.'),
    json_extract(last_check, '$.output'), json_extract(last_check, '$.at'), id, json_extract(last_check, '$.tree'),
    json_extract(last_check, '$.target_commit')
FROM worktrees WHERE last_check IS NOT NULL;
ALTER TABLE worktrees DROP COLUMN last_check;

INSERT INTO verdicts (id, project, command, passed, output, at, seconds, target_commit, run_id)
SELECT 'vd-' || run_id || '-' || rowid, project, command, passed, output, at, seconds, "commit", run_id FROM target_checks;
DROP TABLE target_checks;
