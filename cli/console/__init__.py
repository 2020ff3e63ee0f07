"""`motion-gen console`: a web page with a 3D view, drawn by viser, and the controls."""
