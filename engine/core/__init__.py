"""What all verbs share: the declaration, the caller, errors and receipts."""
