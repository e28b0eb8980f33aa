"""Runs `voice-host` from a checkout, setting it up first if need be. It takes the same arguments."""

import sys

from environment import run

run("screen", "-m", "voice_host", *sys.argv[1:])
