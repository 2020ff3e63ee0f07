"""The built-in model: a small ARDY checkpoint of our own, and the words that it understands.

`library` finds the action for any wording, and `source` loads it as any ARDY model is run.
"""
