"""Migration 0004: the documents of releases 0.1 and 0.2 become rows.

Nothing here imports the rest of Revels, so that it goes on meaning the same whatever the code comes to be.
"""
