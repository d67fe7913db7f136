"""One module for each layout of labels on disk."""
