"""`python -m voice_host` is the `voice-host` command."""

from voice_host.cli.main import main

raise SystemExit(main())
