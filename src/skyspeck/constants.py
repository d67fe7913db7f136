"""Shared by the parts that need torch and the commands that start without it."""

IGNORED = -1
"""The label of a box that marks an ignored region."""
