-- What the operator has let through the inspection.
CREATE TABLE allowances (
    project TEXT NOT NULL,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    digest TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (project, path, kind, digest)
);

ALTER TABLE worktrees ADD COLUMN parent_commits TEXT NOT NULL DEFAULT '[]';

ALTER TABLE pushes ADD COLUMN source TEXT;
UPDATE pushes SET source = pushed;

ALTER TABLE inspections ADD COLUMN checks INTEGER NOT NULL DEFAULT 0;
