"""Tools for the authors of plugins: a template to start from, and checks."""
