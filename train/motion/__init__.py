"""Trains the built-in model's checkpoint.

`prepare` turns a corpus of motion capture into a `dataset`. From its `library`, a `teacher` answers
any past with the wanted action, `windows` cuts that up, and `fit` teaches the `student`.
"""
