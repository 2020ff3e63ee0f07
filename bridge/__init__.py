"""Bridges: each speaks the protocol of one controller that balances a G1, for the guard."""
