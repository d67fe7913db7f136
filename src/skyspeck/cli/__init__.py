"""The commands. The only package that imports Hydra and Typer."""
