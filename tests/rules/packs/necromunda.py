"""What the Necromunda packs' tests share. Every die shows 1 unless it is loaded, so a Settlement pays 10 credits."""

ROSTERS = {
    "Anvils": {"Abel": ("leader", 200), "Bram": ("champion", 140), "Cole": ("ganger", 75)},
    "Brands": {"Vex": ("leader", 220), "Yarl": ("ganger", 80)},
    "Coils": {"Mott": ("leader", 180), "Nib": ("ganger", 60)},
}
"""They are rated 415, 300 and 240."""


async def muster(pack, gangs=2, credits=0, rosters=ROSTERS):
    """Players join, and enter their rosters."""
    pack.club.dice.always = 1
    for gang, fighters in list(rosters.items())[:gangs]:
        pack.players[gang] = pack.club.member(f"player-of-{gang}")
        await pack[gang].does("gang join", name=gang, credits=credits)
        await pack[gang].enlists(**fighters)


async def weeks_pass(pack, weeks):
    """Gives the last announcement, with its Details."""
    for _ in range(weeks):
        announcement = await pack.next_week()
    return await pack.club.in_full(announcement)
