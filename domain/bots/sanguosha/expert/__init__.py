"""`smart`, with a look ahead through the real rules."""
