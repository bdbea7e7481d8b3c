"""Plots for the quarrel of the Duke and Amanda, as data. docs/plots.md gives the format of their files."""
