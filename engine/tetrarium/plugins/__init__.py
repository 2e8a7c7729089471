"""Hook specifications, and finding, loading and installing plugins."""
