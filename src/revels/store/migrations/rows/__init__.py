"""Migration 0004: the documents of releases 0.1 and 0.2 become rows. Start at `steps.py`.

It uses none of the rest of Revels, so that it goes on meaning the same whatever the code comes to be.

Those releases wrote a request in several steps, so a crash could leave one half done. Here the class's word
wins over a table's, an erasure that had begun is finished, and an orphan is adopted if it was ever played.
"""
