"""What the operator sees and does, from the admin page or the command line."""
