"""The process: settings, the Discord client, the one write path, the store and the timers."""
