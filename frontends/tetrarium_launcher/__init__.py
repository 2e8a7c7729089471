"""The command line.

This package is private, and may change in any release.
"""
