"""Published descriptions of Costa Rica that supply what our copy of the rulebook lost."""

from rainforest_spec.clause import Source

_REVIEW = (
    "https://www.endlessmode.com/video-games/boardvideo-games/"
    "push-your-luck-with-the-light-boardgame-costa-rica"
)
_LUDORIUM = "http://www.ludorium.at/SPIELE/mayfair/costa_rica_e2.htm"

SCORE_TABLE = Source("The score table and its cap", "http://rapidrules.com/costa-rica")
SCORE_CAP = Source("The table stops at seven animals", _REVIEW)
TWO_SPECIES = Source("Some tiles show two species", _REVIEW)
THREAT_SHARE = Source("About a third of the tiles show a threat", _REVIEW)
TWO_FROGS = Source(
    "There is a tile with two frogs",
    "http://www.poeppelkiste.de/rezensionen/2016/costa/costa.php",
)
TERRAIN_SHOWS = Source(
    "A face-down tile shows its terrain (the publisher's own article)",
    "http://www.gametrademagazine.com/Home/1/1/58/591?articleID=189377",
)
BESIDE_CORNERS = Source("Groups start beside the corners", _LUDORIUM)
TWICE_AS_COMMON = Source("A common species is about twice as frequent as a rare one", _LUDORIUM)
