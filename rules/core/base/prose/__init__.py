"""An Arbitrator's formatted text: Markdown as Discord reads it."""
