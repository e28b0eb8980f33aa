"""Sound: devices, echo, speech detection, recognisers, voices, cues and their model files."""
