"""One training job. The only package that imports Lightning."""
