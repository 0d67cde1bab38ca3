"""The Necromunda Outlander campaign."""
