"""A player is one person with no account: a name, some devices, and the rows that refer to them."""
