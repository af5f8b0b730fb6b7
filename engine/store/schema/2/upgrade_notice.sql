-- A lead's MCP server of release 0.1 cannot read this format until it is moved to the new code, which `inbox` does.
-- A worker needs no notice, since the tools with which it hands in its work do that too.
INSERT INTO mail (at, run_id, sender, recipient_id, text, stage)
SELECT strftime('%s', 'now'), run_id, 'rostra', id,
    'Rostra was upgraded, and your tools work again now. Repeat any call that was refused with `store_too_new`.', 'new'
FROM members
WHERE origin = 'spawned' AND role IS NOT NULL AND id NOT IN (SELECT member_id FROM assignments)
    AND state IN ('starting', 'idle', 'busy', 'waiting', 'limited', 'unknown');
