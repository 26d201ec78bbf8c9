"""Checkpoints as files: finding, assembling, loading, describing and uploading them."""
