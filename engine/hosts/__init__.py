"""Reach other machines through OpenSSH and the Rostra that is installed on each."""
