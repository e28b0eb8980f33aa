"""The `voice-host` command."""
