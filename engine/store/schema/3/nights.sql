ALTER TABLE tasks ADD COLUMN priority INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tasks_with_priority ON tasks (run_id) WHERE priority != 0;
ALTER TABLE inspections ADD COLUMN added INTEGER;
ALTER TABLE inspections ADD COLUMN removed INTEGER;
ALTER TABLE run_projects ADD COLUMN based_on TEXT;

-- Each night that a later one has followed, with its report as it was then.
CREATE TABLE nights (
    run_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    report TEXT NOT NULL,
    PRIMARY KEY (run_id, number)
);
