ALTER TABLE members ADD COLUMN reason_code TEXT;
UPDATE members SET reason_code = 'server_ended' WHERE reason = 'its tmux server ended';
ALTER TABLE members ADD COLUMN start_limits TEXT NOT NULL DEFAULT '[]';
