"""The two ways in which input is wrong: it cannot be read, or the rules forbid it."""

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
    """Turns a failed validation into one sentence that names the field at fault."""
    fault = error.errors(include_url=False)[0]
    field = next((part for part in reversed(fault["loc"]) if isinstance(part, str) and "[" not in part), "")
    field, context = field[:40], fault.get("ctx", {})
    match fault["type"]:
        case "missing":
            return Malformed(f"The {what} needs “{field}”.")
        case "extra_forbidden":
            return Malformed(f"“{field}” is not part of the {what}.")
        case "union_tag_not_found":
            return Malformed(f"The {what} needs {context['discriminator']}.")
        case "union_tag_invalid":
            return Malformed(f"“{str(context['tag'])[:40]}” is not a known {what}.")
        case "json_invalid":
            return Malformed(f"The {what} is not valid JSON: {context['error']}.")
        case "value_error":
            reason = str(context["error"])
        case _:
            reason = fault["msg"][0].lower() + fault["msg"][1:]
    place = f"“{field}” in the {what}" if field else f"The {what}"
    return Malformed(f"{place} is wrong: {reason.rstrip('.')}.")
