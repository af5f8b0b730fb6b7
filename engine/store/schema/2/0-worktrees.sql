-- A worktree owns its branch, base, target, result and landing state, and its row outlives its folder.
ALTER TABLE worktrees RENAME TO old_worktrees;
CREATE TABLE worktrees (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    branch TEXT,
    base TEXT NOT NULL,
    target TEXT,
    port INTEGER NOT NULL,
    created_at REAL NOT NULL,
    member_id TEXT,
    state TEXT NOT NULL,
    ready_at REAL,
    copied TEXT NOT NULL,
    setup_output TEXT,
    touched TEXT NOT NULL,
    verdict TEXT,
    verdict_since REAL NOT NULL,
    judge_at REAL NOT NULL,
    made_by_hand INTEGER NOT NULL DEFAULT 0,
    run_id TEXT,
    task_id TEXT,
    assigned INTEGER NOT NULL DEFAULT 0,
    result TEXT,
    landed_result TEXT,
    landed_commit TEXT,
    last_check TEXT
);
INSERT INTO worktrees SELECT *, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL FROM old_worktrees;
DROP TABLE old_worktrees;
CREATE UNIQUE INDEX worktrees_by_path ON worktrees (path) WHERE state != 'removed';
CREATE INDEX worktrees_by_state ON worktrees (state, kind);
CREATE INDEX worktrees_by_member ON worktrees (member_id);
CREATE INDEX worktrees_present ON worktrees (project) WHERE state != 'removed';
CREATE VIEW present_worktrees AS SELECT * FROM worktrees WHERE state != 'removed';

-- Format 1 dropped a worktree's row with its folder, and kept these facts in the assignment.
ALTER TABLE assignments ADD COLUMN worktree_id TEXT;
UPDATE assignments SET worktree_id = coalesce(
    (SELECT id FROM present_worktrees WHERE path = assignments.worktree), 'wt-' || substr(id, 4)
) WHERE worktree IS NOT NULL;
INSERT INTO worktrees (
    id, project, name, path, kind, branch, base, port, created_at, member_id, state, copied, touched, verdict_since, judge_at
) SELECT worktree_id, project, member_name, worktree, kind, branch, coalesce(iif(kind = 'review', result, base), ''), 0,
    created_at, member_id, 'removed', '[]', '[]', 0, 0
FROM assignments WHERE worktree_id NOT IN (SELECT id FROM worktrees) AND worktree_id IS NOT NULL;
CREATE INDEX assignments_by_worktree ON assignments (worktree_id);
UPDATE worktrees SET (run_id, task_id, assigned, target, result, landed_result, landed_commit) = (
    SELECT run_id, task_id, state IN ('starting', 'working', 'submitted'), target, result, integrated_result, integrated_commit
    FROM assignments WHERE worktree_id = worktrees.id
) WHERE id IN (SELECT worktree_id FROM assignments);
ALTER TABLE assignments DROP COLUMN target;
ALTER TABLE assignments DROP COLUMN worktree;
ALTER TABLE assignments DROP COLUMN branch;
ALTER TABLE assignments DROP COLUMN base;
ALTER TABLE assignments DROP COLUMN result;
ALTER TABLE assignments DROP COLUMN integrated_result;
ALTER TABLE assignments DROP COLUMN integrated_commit;

-- An integration belongs to a worktree, and only perhaps to a task.
ALTER TABLE integrations RENAME TO old_integrations;
CREATE TABLE integrations (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    assignment_id TEXT,
    task_id TEXT,
    operation_id TEXT,
    result TEXT NOT NULL,
    target TEXT NOT NULL,
    strategy TEXT NOT NULL,
    started_at REAL NOT NULL,
    stage TEXT NOT NULL,
    "before" TEXT,
    "commit" TEXT,
    checkout TEXT,
    validated INTEGER NOT NULL,
    outcome TEXT,
    message TEXT,
    files TEXT NOT NULL,
    output TEXT,
    finished_at REAL,
    worktree_id TEXT
);
INSERT INTO integrations
SELECT *, (SELECT worktree_id FROM assignments WHERE id = assignment_id) FROM old_integrations ORDER BY rowid;
DROP TABLE old_integrations;
CREATE INDEX integrations_open ON integrations (project) WHERE stage != 'done';
CREATE INDEX integrations_by_assignment ON integrations (assignment_id);
CREATE INDEX integrations_by_task ON integrations (task_id);
CREATE INDEX integrations_by_worktree ON integrations (worktree_id);

-- A review has the base of the work that it judges.
CREATE VIEW assignments_with_worktree AS
SELECT a.rowid AS rowid, a.*, w.path AS worktree, w.branch, w.target, w.result,
    w.landed_result AS integrated_result, w.landed_commit AS integrated_commit,
    CASE WHEN a.reviews IS NULL THEN w.base ELSE (
        SELECT judged.base FROM assignments work JOIN worktrees judged ON judged.id = work.worktree_id WHERE work.id = a.reviews
    ) END AS base
FROM assignments a LEFT JOIN worktrees w ON w.id = a.worktree_id;

-- Format 1 told which task a mail was about only by its text.
ALTER TABLE mail ADD COLUMN finished_task_id TEXT;
UPDATE mail SET finished_task_id = (
    SELECT task_id FROM assignments
    WHERE member_id = mail.sender_id AND instr(mail.text, '(' || task_id || ', assignment ')
) WHERE sender_id IS NOT NULL;
