"""Other machines, reached by OpenSSH and the same program on each."""
