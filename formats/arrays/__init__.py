"""Files of named arrays: npz, and the plain data in pickles and PyTorch files."""
