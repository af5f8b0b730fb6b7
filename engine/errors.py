"""Failures that a user can act on. Each becomes a `blocked` receipt and an exit code."""

from typing import Any


class RostraError(Exception):
    """`message` names the cause and the command that helps; `fields` are added to the receipt."""

    exit_code = 1
    default_next_action = "report_bug"

    def __init__(self, reason_code: str, message: str, *, next_action: str | None = None, **fields: Any) -> None:
        super().__init__(message)
        self.reason_code = reason_code
        self.message = message
        self.next_action = next_action or self.default_next_action
        self.fields = fields

    def as_receipt(self) -> dict[str, Any]:
        """The fields of its receipt, without the schema."""
        head = {"status": "blocked", "reason_code": self.reason_code, "next_action": self.next_action}
        return head | {"message": self.message} | self.fields


class Usage(RostraError):
    exit_code = 2
    default_next_action = "fix_arguments"


class BadConfig(RostraError):
    exit_code = 3
    default_next_action = "fix_configuration"


class NotFound(RostraError):
    exit_code = 4
    default_next_action = "check_target"


class Refused(RostraError):
    exit_code = 5
    default_next_action = "resolve_conflict"


class NotPermitted(RostraError):
    exit_code = 6
    default_next_action = "ask_operator"


class Unavailable(RostraError):
    exit_code = 7
    default_next_action = "retry_later"


class OutcomeUnknown(Unavailable):
    """Something may have happened. Unlike any other failure, this uses up the operation id."""

    default_next_action = "inspect_before_retry"
