"""The recorder, which keeps the last minutes of messages and writes them as MCAP files."""
