"""Builds samples/pip and samples/camp from the drawings in samples/sources."""
