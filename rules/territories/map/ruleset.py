"""Where a map meets the rest of a campaign. One with no map pays nothing for it."""

from rules.core.campaign.club_rules.figures import MEASURES
from rules.core.campaign.house.applying import COLUMN_NAMES, WITH_SHARED_SORTS
from rules.core.campaign.table.scores import COLUMNS
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.points import Rulebook
from rules.core.engine.secrets import OPEN_NAMES
from rules.core.ledger.state import State
from rules.core.views.chronicle.compiling import MORE_PICTURES, WEEKS_MAPS
from rules.core.views.look_ups.amendments import RULINGS_UNDER
from rules.core.views.status import ON_SHOW
from rules.territories.map import club, drawing, figures, hidden, showing
from rules.territories.own import links_of, mappable
from rules.territories.places.atlas import ATLAS
from rules.territories.territories import WITH_TERRITORIES


@WITH_TERRITORIES.on(WITH_SHARED_SORTS)
def _with_the_clubs_map(house: Rulebook, state: State) -> None:
    if links_of(state):
        house.set(ATLAS, club.club_atlas)
        house.add(RULINGS_UNDER, "A club's map")
        house.add(COLUMNS, figures.largest_groups)
        house.add(AFTER_ACTION, club.fill_the_map, before=hidden.keep_up)


WITH_TERRITORIES.change(AFTER_ACTION, lambda hooks, _: (*hooks, hidden.keep_up))
WITH_TERRITORIES.add(OPEN_NAMES, mappable)
WITH_TERRITORIES.add(MEASURES, *figures.MAP_MEASURES)
WITH_TERRITORIES.add(COLUMN_NAMES, figures.figure_names)
WITH_TERRITORIES.add(ON_SHOW, showing.put_on_the_board)
WITH_TERRITORIES.add(MORE_PICTURES, drawing.whole_map)
WITH_TERRITORIES.add(WEEKS_MAPS, drawing.earlier_maps)
