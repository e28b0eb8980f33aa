"""Hosts 20 Questions and Guess Who by voice."""
