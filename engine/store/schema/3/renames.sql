ALTER TABLE setbacks RENAME TO failed_attempts;
DROP INDEX setbacks_by_task;
CREATE INDEX failed_attempts_by_task ON failed_attempts (task_id, at);
ALTER TABLE assignments RENAME COLUMN mourned TO reported_launch;
