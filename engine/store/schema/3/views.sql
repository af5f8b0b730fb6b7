-- What a package reads of the tables that higher layers own.
CREATE VIEW open_prompts AS
SELECT member_id, stage IN ('waiting', 'unknown') AS is_queued,
    iif(stage = 'sent' AND mark IS NOT NULL AND outcome IS NULL, typed_at, NULL) AS unanswered_since
FROM items WHERE stage != 'done';

CREATE VIEW worktrees_with_work AS
SELECT member_id FROM present_worktrees WHERE assigned OR task_id IS NULL AND verdict IS NOT 'removable';

CREATE VIEW folder_projects AS
SELECT cwd AS folder, project FROM member_sessions UNION ALL SELECT path, project FROM worktrees;

CREATE VIEW task_numbers AS SELECT id, number, run_id FROM tasks;

CREATE VIEW pull_request_conflicts AS
SELECT id, worktree_id, json_extract(facts, '$.mergeable') IS 0 AS in_conflict FROM pull_requests;
