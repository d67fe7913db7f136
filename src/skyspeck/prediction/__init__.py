"""Folders, videos and mosaics to result files and pictures."""
