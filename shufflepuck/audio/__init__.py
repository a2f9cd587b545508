"""From events to sounds, all synthesised."""
