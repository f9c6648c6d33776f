"""Makes the samples Pip and camp, and the pictures in the docs. Run it with ./dev pictures."""
