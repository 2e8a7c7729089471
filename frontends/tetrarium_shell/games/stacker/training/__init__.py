"""The screens of the training room."""
