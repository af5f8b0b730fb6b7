"""Everything Rostra does, as a library with no terminal I/O."""

VERSION = "0.3.0"
