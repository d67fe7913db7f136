"""Detections against labels, under a named protocol."""
