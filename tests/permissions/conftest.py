from tests.backends.claude.conftest import any_tool
from tests.backends.opencode.conftest import own_tools

__all__ = ["any_tool", "own_tools"]
