"""The Necromunda Uprising campaign."""
