"""Failures that a user can act on. Each becomes a `blocked` receipt and an exit code."""

from typing import Any


def join_sentences(*sentences: str | None) -> str:
    """Return the sentences that are not empty as one message."""
    return " ".join(filter(None, sentences))


class RostraError(Exception):
    """A failure with its `cause`, and the `remedy` that helps. `fields` are added to the receipt.

    The two are apart so that a caller who knows more can say either in its own way, with `restate`.
    """

    exit_code = 1
    default_next_action = "report_bug"

    def __init__(
        self, reason_code: str, cause: str, *, remedy: str = "", next_action: str | None = None, **fields: Any
    ) -> None:
        self.reason_code, self.cause, self.remedy, self.fields = reason_code, cause, remedy, fields
        self.next_action = next_action or self.default_next_action
        super().__init__(self.message)

    @property
    def message(self) -> str:
        return join_sentences(self.cause, self.remedy)

    def restate(
        self, cause: str | None = None, *, remedy: str | None = None, next_action: str | None = None, **fields: Any
    ) -> "RostraError":
        """Return the same failure with other words or more fields."""
        return type(self)(
            self.reason_code,
            cause or self.cause,
            remedy=self.remedy if remedy is None else remedy,
            next_action=next_action or self.next_action,
            **self.fields | fields,
        )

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
