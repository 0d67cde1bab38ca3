"""One gang in each of Gyrinx's layouts, with the lines that a browser's copy has."""

from typing import NamedTuple


class Model(NamedTuple):
    name: str
    title: str
    category: str
    cost: int
    state: str = ""
    owner: str = ""
    gear: str = ""
    xp: int = 0
    ending: str = ""
    """In 2026, the lines after its gear."""


HAL = Model("Hal Marrow", "Road Captain", "Leader", 290, gear="Flak (10¢), Cyber-mastiff (100¢)", xp=7)
DOG = Model("Biter", "Cyber-mastiff", "Exotic Beast", 0, owner="Hal Marrow")
IVO = Model("Ivo", "Gunner", "Ganger", 70, state="Recovery")
QUAD = Model("Old Smoky", "Outrider Quad", "Vehicle", 0, owner="Jed")
JED = Model("Jed", "Iron Rider", "Crew", 120, gear="Outrider Quad (80¢)")
KIT = Model("Kit", "Greenhorn", "Juve", 0, state="Captured")
LEM = Model("Lem", "Gunner", "Ganger", 0, state="Dead")
GANG = (HAL, DOG, IVO, QUAD, JED, KIT)
"""It is rated 480. With 35 credits and 20 in the Stash, its Wealth is 535."""

_FIGHTER = ("M WS BS S T W I A Ld Cl Wil Int", '5" 4+ 3+ 3 4 1 4+ 1 6+ 7+ 8+ 8+')
_PROFILES = {
    "Vehicle": ("M Fr Sd Rr HP Hnd Sv", '9" 4 3 3 2 4+ 5+'),
    "Crew": ("BS Ld Cl Wil Int", "4+ 7+ 7+ 8+ 8+"),
}
_WEAPONS = 'S\tL\tS\tL\tStr\tAp\tD\tAm\nAutogun (15¢)\t8"\t24"\t+1\t-\t3\t-\t1\t4+\nRapid Fire (1)'
_FOOTER = "Logo\nGyrinx\nGitHub\nDiscord"
_TABS = "Serious Injury\nBroken\nBlaze\nInsane\nBlind\nSave\n\xa0"
BLANK_CARD = "\t".join(_FIGHTER[0].split()) + "\n\xa0\t\xa0\nRules\t\xa0\nSkills\t\xa0\nGear\t\xa0"
BLANK_CLASSIC_CARD = "\n".join(
    [_TABS, "\n\xa0\n".join(_FIGHTER[0].split()), "Skills\nRules\nGear\nXP\nKills"]
)


def _lines(*lines):
    return "\n".join(filter(None, lines))


def _rated(models):
    return sum(model.cost for model in models if model.state != "Dead")


def _top(rating, house):
    return _lines(
        "moCampaign GangSlag WarsRust Kings\nRust Kings",
        house,
        f"Slag Wars In Progress\nR\tCr\tSt\tW\t\n{rating}¢\t35¢\t20¢\t{rating + 55}¢\t",
    )


def _body(model, edit=""):
    return _lines(
        *("\t".join(row.split()) for row in _PROFILES.get(model.category, _FIGHTER)),
        "Rules\tNone",
        model.category != "Vehicle" and f"XP\t{model.xp} XP{edit and ' Edit XP'}",
        f"Gear\t{model.gear}{edit}" if model.gear else f"Gear\t{'Add' if edit else 'None'}",
        model.state != "Dead" and f"Weapons{edit}\t{_WEAPONS}",
    )


def list_page(models=GANG, *, as_owner=True, house="Orlock (HoI)"):
    edit = " Edit" if as_owner else ""
    cards = (
        _lines(
            m.name,
            m.state,
            m.owner,
            f"{m.cost}¢\n{m.title} ({m.category})\nCard\nLore\nNotes",
            _body(m, edit),
        )
        for m in models
    )
    return _lines(
        "Skip to main content\nGyrinx\nHome\nN23\nN26",
        _top(_rated(models), house),
        "Public\nAssets & Resources\nCaptured Fighters\nYan (Sump Hunters)\tSell · Ransom · Release",
        f"Stash\n35¢ 20¢\nStash Credits\n{edit}\n35¢",
        as_owner and "Trading Post\nAdd weapons\nAdd gear",
        "Gear\t\nRespirator (20¢)",
        *cards,
        _FOOTER,
    )


def print_page(models=GANG, *, rating=None, house="Orlock (HoI)"):
    cards = (
        _lines(m.name, m.state, f"{m.title} ({m.category})", m.owner, f"{m.cost}¢", _body(m)) for m in models
    )
    return _lines(_top(rating or _rated(models), house), "Stash\n35¢ 20¢\nStash Credits\n35¢", *cards)


def classic_page(models=GANG, *, rating=None, house="Orlock (HoI)"):
    def card(model):
        keys, values = map(str.split, _PROFILES.get(model.category, _FIGHTER))
        return _lines(
            _TABS,
            f"{model.name}\n{model.title} · {model.category}\n{model.cost}¢",
            *(f"{key}\n{value}" for key, value in zip(keys, values, strict=True)),
            "Weapon\tS\tL\tS\tL\tStr\tAp\tD\tAm\tTraits\nNo weapons.\nSkills\nRules\nGear",
            ", ".join(item.partition(" (")[0] for item in model.gear.split(", ")),
            "XP",
            model.xp and str(model.xp),
            "Kills\nNotes\nInjuries",
        )

    plate = f"Rust Kings\n{house}\n{rating or _rated(models)}¢\nCredits\n35¢\nStash\nRespirator"
    return _lines(plate, *map(card, models))


WEAPON_2026 = 'Weapons\tSR\tLR\tS\tAP\tL\nAutogun\t8"\t24"\t3\t-\t1'
GANG_2026 = (
    Model(
        "Hal Marrow", "Road Captain", "Fighter (Leader)", 215, xp=63, ending=f"{WEAPON_2026}\nRapid Fire (1)"
    ),
    Model("Cyber-mastiff", "Cyber-mastiff", "Fighter (Beast, Pet)", 0, owner="Owned by Hal Marrow"),
    Model("Ivo", "Gunner", "Fighter (Champion, Specialist)", 95, gear="Flak", xp=38, ending=WEAPON_2026),
    Model("Jed", "Gunner", "Fighter (Ganger, Mounted)", 60, xp=13),
    Model("Old Smoky", "Outrider Quad", "Vehicle (Wheeled)", 110),
)
"""It is rated 480 too."""


def _profile_2026(model, xp):
    return (
        'M\tWS\tBS\tS\tT\tW\tI\tA\tSv\n5"\t4+\t3+\t3\t4\t1\t3\t1\t6+\n'
        f"Ld\tCl\tWil\tInt\tType\tXP\n7\t6\t6\t5\t{model.category}\t{xp}"
    )


def sheet_2026(models=GANG_2026, *, as_owner=True, house="Orlock"):
    def card(model):
        return _lines(
            model.name + (" " if as_owner else ""),
            model.title != model.name and model.title,
            model.owner,
            as_owner and model.state,
            f"{model.cost}¢rating, including weapons and wargear",
            as_owner and "Equip\nEdit\n",
            _profile_2026(model, f"\n{model.xp}\n/\n–"),
            f"Skills\n—\nGear\n{model.gear or '—'}",
            model.ending,
        )

    rating, dead = _rated(models), [model for model in models if model.state == "Dead"]
    return _lines(
        "Skip to main content\n\nGyrinx\nRust Kings\n\nN23\nN26\n\nmoss\n\nmoss\nRust Kings\nRust Kings\n",
        f"{house}\n\n\n{len(models)}\nR\n{rating}¢\nCr\n35¢\nSt\n20¢\nW\n{rating + 55}¢",
        "Hire Fighters\nEdit\nPrint\n\nStash\nEquip" if as_owner else "Stash",
        "20¢\nWargear\nRespirator 20¢\n",
        *(card(model) for model in models if model not in dead),
        dead and "Dead",
        *map(card, dead),
        _FOOTER,
    )


def print_2026(models=GANG_2026, *, rating=None, house="Orlock"):
    cards = (
        _lines(
            m.name,
            " · ".join(filter(None, (m.state, m.title, m.owner))),
            f"{m.cost}¢",
            _profile_2026(m, f"{m.xp}/–"),
            m.ending,
            m.gear and f"Gear\n{m.gear}",
        )
        for m in models
    )
    rating = rating or _rated(models)
    return _lines(
        f"Rust Kings\n{house}\n{rating + 55}¢\nRating\n{rating}¢\nCredits\n35¢\nStash\n20¢\nWealth\n{rating + 55}¢",
        "Stash\n20¢\nItem\tKind\tRating\nRespirator\tWargear\t20¢",
        *cards,
    )
