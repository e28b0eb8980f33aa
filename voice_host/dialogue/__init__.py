"""The conversation, with no I/O: timestamped inputs go in, outputs come out."""
