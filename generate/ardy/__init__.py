"""The engine for NVIDIA's ARDY, an autoregressive diffusion model of motion.

Each *step* generates the next few frames from a short history, a text vector and constraints.
Frames are packed four to a *token*. `source` is what the planner uses, and `engine` runs one step.
`graph` turns a `checkpoint` into the ONNX graph of a whole step, which a `backend` executes.
`train.ardy` has the same model in torch.
"""
