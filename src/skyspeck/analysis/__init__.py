"""Runs as tables, plots and pictures, for reports and notebooks."""
