"""A checkpoint to a file for the edge, kept only once it is checked."""
