"""Labelled images, from folders on disk to batches of training tiles."""
