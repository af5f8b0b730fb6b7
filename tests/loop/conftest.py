from tests.workspace.conftest import team

__all__ = ["team"]
