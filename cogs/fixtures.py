"""/fixtures"""

from cogs._commands import Group

group = Group("fixtures", "Club nights, and who plays whom")

setup = group.setup
