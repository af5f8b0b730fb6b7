"""Runs a command in a fork of a process that has already imported Rostra, as if it ran in the caller.

The warm process forks for each caller, and the fork sends its pid. The caller sends its words, environment and open
files. The fork takes them over, says so, and only then runs the command. A caller that has not got that message runs
the command itself, so none runs twice. The last message is the exit code. Each is one packet, in `marshal`'s format.
"""

LONGEST_MESSAGE = 256 * 1024
