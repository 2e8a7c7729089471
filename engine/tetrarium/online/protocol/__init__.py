"""What a client and a server share."""
