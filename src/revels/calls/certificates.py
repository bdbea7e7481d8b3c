import ssl

import httpx


def trusted_certificates() -> ssl.SSLContext:
    """The usual authorities, and the system's own, which a school's filter signs with."""
    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context
