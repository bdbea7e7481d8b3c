"""A language-model server that a host has named, which speaks the OpenAI chat-completions protocol."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import orjson

if TYPE_CHECKING:
    import httpx

log = logging.getLogger("revels.writer")
MOST_TOKENS = 200
MOST_BYTES = 200_000


@dataclass(frozen=True)
class Writer:
    url: str = field(repr=False)
    """It ends in /v1."""
    model: str
    key: str | None = field(default=None, repr=False)
    seconds: float = 8
    """How long a reply may take, from first to last."""

    @property
    def host(self) -> str:
        """What players are told of the address: never a password or a path in it."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @cached_property
    def _client(self) -> "httpx.AsyncClient":
        import httpx

        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        # A table has one request open at most, and must not queue behind other tables' slow ones.
        return httpx.AsyncClient(headers=headers, timeout=None, limits=httpx.Limits(max_connections=None))

    async def open(self) -> None:
        """Loads the certificates, off the event loop."""
        await asyncio.to_thread(lambda: self._client)

    async def close(self) -> None:
        await self._client.aclose()

    async def write(self, instructions: str, request: str) -> str | None:
        """The model's reply, or None if it fails, is slow or is cut short."""
        import httpx

        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": request}]
        body = {"model": self.model, "messages": messages, "max_tokens": MOST_TOKENS}
        try:
            async with (
                asyncio.timeout(self.seconds),
                self._client.stream("POST", f"{self.url}/chat/completions", json=body) as reply,
            ):
                received = b""
                async for chunk in reply.raise_for_status().aiter_bytes():
                    received += chunk
                    if len(received) > MOST_BYTES:
                        raise ValueError
            choice = orjson.loads(received)["choices"][0]
            text = choice["message"]["content"]
            return text if isinstance(text, str) and choice.get("finish_reason") != "length" else None
        # The error's own words could repeat the key, or what a player wrote.
        except httpx.HTTPStatusError as error:
            trouble = f"answered with status {error.response.status_code}"
        except TimeoutError:
            trouble = f"took over {self.seconds:g} seconds"
        except httpx.HTTPError as error:
            trouble = f"could not be reached ({type(error).__name__})"
        except (ValueError, LookupError, TypeError):
            trouble = "sent something other than a chat completion"
        log.warning("The writer at %s %s, so a bot used its own words", self.host, trouble)
        return None
