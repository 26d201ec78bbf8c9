"""Graphs and texts as token ids, and the way back. Nothing here imports the model."""
