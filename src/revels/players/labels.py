"""A few words by which a player can tell their devices apart. The User-Agent itself is not kept."""

# In each, the first match wins: Edge also says Chrome, Chrome also says Safari, and Android also says Linux.
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "CrOS": "a Chromebook",
    "Windows": "Windows",
    "Macintosh": "a Mac or iPad",
    "Linux": "Linux",
}


def device_label(user_agent: str, *, installed: bool = False) -> str | None:
    """Such as "Safari on an iPhone". An `installed` app gives the same User-Agent as its browser."""
    browser = next((name for mark, name in BROWSERS.items() if mark in user_agent), None)
    system = next((name for mark, name in SYSTEMS.items() if mark in user_agent), None)
    program = "Home-screen app" if installed else browser
    return f"{program or 'A browser'} on {system}" if system else program
