ALTER TABLE tasks ADD COLUMN backend TEXT;
ALTER TABLE tasks ADD COLUMN model TEXT;
ALTER TABLE runs ADD COLUMN goal TEXT;
ALTER TABLE runs ADD COLUMN awaits_approval INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN idle_told_at REAL NOT NULL DEFAULT 0;
ALTER TABLE setbacks ADD COLUMN target_commit TEXT;

CREATE TABLE questions (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    assignment_id TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    text TEXT NOT NULL,
    asked_at REAL NOT NULL,
    answer TEXT
);
CREATE INDEX questions_by_task ON questions (task_id);
CREATE INDEX questions_unanswered ON questions (assignment_id) WHERE answer IS NULL;

-- A question lapses when its member finishes without the answer.
CREATE VIEW open_questions AS
SELECT q.*, a.member_id, a.run_id FROM questions q JOIN assignments a ON a.id = q.assignment_id
WHERE q.answer IS NULL AND a.state IN ('starting', 'working') AND a.rounds = q.rounds;

-- What each submitted commit changes.
CREATE TABLE inspections (
    id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL,
    files TEXT NOT NULL,
    globs TEXT NOT NULL,
    held TEXT NOT NULL,
    held_digest TEXT NOT NULL,
    flags TEXT NOT NULL,
    released INTEGER NOT NULL
);
CREATE INDEX inspections_by_task ON inspections (task_id);

-- The autopilot's latest run of `validate` on each project's target.
CREATE TABLE target_checks (
    run_id TEXT NOT NULL,
    project TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    command TEXT NOT NULL,
    passed INTEGER NOT NULL,
    output TEXT NOT NULL,
    seconds REAL NOT NULL,
    at REAL NOT NULL,
    mended_at REAL NOT NULL,
    PRIMARY KEY (run_id, project)
);
