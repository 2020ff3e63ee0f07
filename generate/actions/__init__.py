"""From a model that repeats a prompt for ever to actions that go where they are told, and end.

An `Action` is a prompt with its `Traits`. `spec` adds what the words say of side, count and
pace, and `fitting` what the limits allow. `walking` and `in_place` are the rollouts that carry it
out, on any ARDY model.
"""
