"""The planner's node, which turns commands into validated plans."""
