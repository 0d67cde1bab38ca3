from tests.rules.club_rules.conftest import league

__all__ = ["league"]
