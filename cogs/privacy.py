"""/privacy"""

from cogs._commands import Group
from rules.core.campaign.people.privacy import forget_me, show_my_data

group = Group("privacy", "What I hold about you on this server")
group.add("show", "See and download what I hold about you on this server", show_my_data)
group.add("forget", "Erase what I hold about you on this server. Results stay", forget_me)

setup = group.setup
