"""From text to sound: the voices, rendering ahead, and the cues."""
