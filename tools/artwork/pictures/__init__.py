"""Draws docs/pictures with the program and Pillow."""
