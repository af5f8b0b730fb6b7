ALTER TABLE integrations ADD COLUMN failure TEXT;
UPDATE integrations SET failure = substr(message, 1, instr(message, ' Nothing was changed.') - 1)
WHERE outcome = 'validate_failed';
