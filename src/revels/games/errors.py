"""The two ways in which input is wrong: it cannot be read, or the rules forbid it."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError


class Refusal(Exception):
    """A move that the rules forbid. The message is for the player, and names no hidden card."""

    def __init__(self, rule: str | None, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} ({self.rule})" if self.rule else self.message


class Malformed(ValueError):
    """Input that is not a move, a header or a set of options at all."""


def malformed(error: ValidationError, what: str) -> Malformed:
    return Malformed(fault_in_words(error.errors(include_url=False)[0], what))


def fault_in_words(fault: Mapping[str, Any], what: str) -> str:
    """One of Pydantic's faults as a sentence that names the field."""
    field = next((part for part in reversed(fault["loc"]) if isinstance(part, str) and "[" not in part), "")
    field, context = field[:40], fault.get("ctx", {})
    match fault["type"]:
        case "missing":
            return f"“{field}” is missing from the {what}."
        case "extra_forbidden":
            return f"“{field}” is not part of the {what}."
        case "union_tag_not_found":
            return f"“{context['discriminator'][1:-1]}” is missing from the {what}."
        case "union_tag_invalid":
            return f"“{str(context['tag'])[:40]}” is not a known {field or what}."
        case "json_invalid":
            return f"The {what} is not valid JSON: {context['error']}."
        case "value_error":
            reason = str(context["error"])
        case _:
            reason = fault["msg"][0].lower() + fault["msg"][1:]
    place = f"“{field}” in the {what} is wrong" if field else f"The {what} cannot be read"
    return f"{place}: {reason.rstrip('.')}."
