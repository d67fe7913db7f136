"""Whole frames to detections: the one path that validation and prediction share."""
