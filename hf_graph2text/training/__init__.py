"""Training: the trainer, its batches and optimiser, data preparation, and recipes."""
