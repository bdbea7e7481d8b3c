"""How one server is set up."""

from dataclasses import dataclass, field

from revels.bots.writer import Writer
from revels.calls.hosts import Hosts
from revels.web.limits import Limits
from revels.web.tunnel import Tunnel

PORT = 1611
"""The year of the first recorded performance of The Tempest."""


@dataclass(frozen=True)
class Config:
    database: str
    port: int = PORT
    share: bool = False
    network_url: str | None = None
    """Where phones on the local network find the server, when it is shared."""
    public_url: str | None = None
    """With no closing slash."""
    speech_model: str | None = None
    limits: Limits = field(default_factory=Limits)
    expire_days: int | None = None
    """After how long an untouched series is deleted. None keeps everything."""
    writer: Writer | None = None
    tunnel: Tunnel | None = None
    """Open or not. A server with a `public_url` has none."""
    notify_hosts: Hosts = field(default_factory=Hosts)

    @property
    def outside_url(self) -> str | None:
        """The address of the proxy or tunnel that leads here just now."""
        return self.tunnel.url if self.tunnel else self.public_url
