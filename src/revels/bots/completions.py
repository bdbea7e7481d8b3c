"""How chat-completions servers differ, in what they take and what they send. No I/O.

No one request suits them all, so the first is the plainest, and the rest follow from the replies.
"""

import re
from typing import Any, NamedTuple

import orjson

SPEECH_TOKENS, THINKING_TOKENS = 200, 2000
WHOLE = {None, "", "stop", "eos", "eos_token", "end_turn", "stop_sequence"}
"""The values of `finish_reason` for a reply that the model ended itself."""
CUT_SHORT = {"length": "at its limit of tokens", "content_filter": "by its content filter"}

# Some templates open the tag in the prompt, and a reply that is cut short never closes it.
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)

Fields = dict[str, object]


class Unusable(NamedTuple):
    trouble: str
    """What the server did, for the log. It never quotes the server."""
    ask_again: bool = False
    """The next request will differ, so it may do better."""


def _spoken(completion: Any) -> tuple[str, bool]:
    """The text without its thoughts, and whether the model thought."""
    message = completion["choices"][0]["message"]
    content = message.get("content") or ""
    text = content
    if isinstance(content, list):
        text = "".join(part["text"] for part in content if part["type"] == "text")
    text = _THOUGHTS.sub("", text)
    counts = (completion.get("usage") or {}).get("completion_tokens_details") or {}
    apart = message.get("reasoning") or message.get("reasoning_content") or counts.get("reasoning_tokens")
    return text.strip(), bool(apart) or text != content


class Dialect:
    """What has been learnt of one server and its model."""

    def __init__(self) -> None:
        self._limit = "max_tokens"
        self._thinks = False
        self._less_thought: dict[str, list[object]] = {
            "reasoning_effort": ["none", "minimal", "low"],
            "chat_template_kwargs": [{"enable_thinking": False}],
        }
        """Ways to ask for it, best first. The second is for llama.cpp and vLLM."""

    def fields(self) -> Fields:
        """What a request holds besides the model and the messages."""
        if not self._thinks:
            return {self._limit: SPEECH_TOKENS}
        asked = {name: values[0] for name, values in self._less_thought.items() if values}
        return {self._limit: THINKING_TOKENS, **asked}

    def refused(self, sent: Fields, error: bytes) -> bool:
        """Gives up whatever the error objects to. True if the request would now be different."""
        if b"max_completion_tokens" in error:
            # Ollama reads only the old name, and OpenAI's reasoning models refuse it.
            self._limit = "max_completion_tokens"
        offered = [name for name in self._less_thought if name in sent]
        named = [name for name in offered if name.encode() in error]
        # Ollama's errors speak of "think" values, and not of the field that was sent.
        for name in named or (offered[:1] if re.search(b"think|reason", error.lower()) else []):
            self._less_thought[name] = [one for one in self._less_thought[name] if one != sent[name]]
        return self.fields() != sent

    def read(self, sent: Fields, body: bytes) -> str | Unusable:
        try:
            completion = orjson.loads(body)
            if completion.get("error") or (choice := completion["choices"][0]).get("error"):
                return Unusable("reported an error")
            (text, thought), ending = _spoken(completion), choice.get("finish_reason")
            whole = ending in WHOLE
        except (ValueError, LookupError, TypeError, AttributeError):
            return Unusable("sent something other than a chat completion")
        # A server that hides the thoughts shows only that the tokens went on something.
        thought = thought or (ending == "length" and not text)
        self._thinks |= thought
        if ending == "length" and thought:
            return Unusable("spent its tokens on thinking", ask_again=self.fields() != sent)
        if not whole:
            return Unusable(f"was stopped {CUT_SHORT.get(ending, 'before the end')}")
        return text or Unusable("sent no words")
