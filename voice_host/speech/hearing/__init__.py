"""From sound to a transcript: speech detection and the recognisers."""
