"""Cython kernels. Each checks what Python hands it, so no argument can reach outside its memory."""
