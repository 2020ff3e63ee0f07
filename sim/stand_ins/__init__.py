"""Stand-ins: the simulated robot behind a real controller's protocol, to rehearse and test with."""
