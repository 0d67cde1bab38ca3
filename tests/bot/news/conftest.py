from tests.bot.chronicle.conftest import chronicle

__all__ = ["chronicle"]
