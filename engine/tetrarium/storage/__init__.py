"""What is kept on disk, and reading files as people really save them."""
