"""Every decision to arm, to stop or to refuse a plan. It imports only `core`, and edits nothing."""
