"""What bringing in a rules file does to a campaign's rules, for its preview. Each thing is under its name."""

from dataclasses import dataclass, field


@dataclass
class Changes:
    removing: bool
    """Whatever the campaign has and the file lacks is to be removed."""
    added: dict[str, str] = field(default_factory=dict)
    changed: dict[str, tuple[str, str]] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    same: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """What the file lacks."""
    notes: list[str] = field(default_factory=list)

    def change(self, name: str, was: str, now: str) -> None:
        self.changed[name] = (was, now)
