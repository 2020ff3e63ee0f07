"""The `motion-gen` command and the browser console."""
