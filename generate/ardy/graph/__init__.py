"""One whole step of ARDY as an ONNX graph, built in memory from a checkpoint's weights."""
