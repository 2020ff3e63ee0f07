"""The engine for NVIDIA's ARDY, an autoregressive diffusion model of motion.

Each *step* generates the next few frames from a short history, a text vector and constraints.
Frames are packed four to a *token*. `source` is what the planner uses, `engine` runs one step, and
`network` defines the model in torch. `export` turns that into ONNX graphs for a `backend`.
"""
