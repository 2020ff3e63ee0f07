"""Speed and memory of the ARDY engine: `python -m motion_gen.bench.ardy --help`."""
