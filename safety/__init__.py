"""Every decision to arm, stop or refuse. It imports only `core`, and never edits a motion."""
