CREATE INDEX items_awaited ON items (member_id) WHERE stage = 'done' AND body != '';
