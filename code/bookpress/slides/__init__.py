"""Turns the lesson of a checked page into a deck of slides."""
