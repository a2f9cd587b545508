"""The heads-up display: what is drawn flat over the table during play."""
