"""Guided games: set deals and scenes in which a newcomer learns by playing, under the real rules.

A guide is a generator. It moves for the other seats with `show` (drawn one move at a time) or `skip`, yields
a `Prompt`, and is sent the learner's move, so it can branch. The page posts every turn so far, and the server
replays them to find the step. Keep a prompt within 125 characters, to leave room for the game on a phone.
"""
