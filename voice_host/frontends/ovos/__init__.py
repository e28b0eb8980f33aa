"""The OpenVoiceOS skill. Only `skill` imports OVOS; the rest reaches it through `Assistant`."""
