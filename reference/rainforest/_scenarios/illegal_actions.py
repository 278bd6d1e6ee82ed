"""This module chooses the illegal actions to try during a game, which an engine has to refuse."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random

from rainforest._engine.game import AnyGame
from rainforest._engine.ruleset import AnyAction
from rainforest._scenarios.play import Playthrough
from rainforest._scenarios.scenario import Check

IllegalActions = Mapping[int, Sequence[AnyAction]]
"""The illegal actions to try at each moment of a game, before the legal action that follows."""

# Some kinds of action can be tried only now and then, so each kind of position is searched twice.
_SEARCHES_OF_A_KIND = 2
_ACTIONS_BETWEEN_SEARCHES = 5
_LOOK_ALIKES_UNTIL = 30


def illegal_actions_for(check: Check, played: Playthrough, rng: Random) -> IllegalActions:
    """Return, by position index, the illegal actions that this kind of check tries in a game.

    The result is empty for a check of players' views, which chooses its own.
    """
    match check:
        case Check.ILLEGAL_ACTIONS:
            return throughout_game(played, rng)
        case Check.LOOK_ALIKES:
            return _all_look_alikes(played, rng)
        case Check.ILLEGAL_ACTIONS_AT_MOMENTS:
            last_action_again = {len(played.actions): played.actions[-1:]}
            return {**last_action_again, **one_of_each_kind(played.scenario.moments, played, rng)}
    return {}


def _only_illegal(
    game: AnyGame, labelled: Iterable[tuple[str, AnyAction]]
) -> Iterator[tuple[str, AnyAction]]:
    """Yield those of the labelled actions that are not legal in this position."""
    legal = game.legal_actions()
    return ((kind, action) for kind, action in labelled if action not in legal)


def throughout_game(played: Playthrough, rng: Random) -> IllegalActions:
    """Return illegal actions to try during a whole game, by the index of the position for each.

    Each kind of nearly legal action is tried once in each kind of position. One random position
    also gets actions that an engine could mistake for legal ones, one of each kind.
    """
    plugin, positions = played.plugin, played.positions
    # The game with the most players has every seat, so only that game goes round the seats.
    by_seat = positions[0].players == plugin.rules.player_counts[-1]
    tried: set[tuple[str, object]] = set()
    searches: Counter[object] = Counter()
    chosen: dict[int, list[AnyAction]] = {}
    for moment, game in enumerate(positions):
        kinds_of_position = played.kinds_of_position(moment)
        places = [*kinds_of_position, (played.stages[moment], game.to_act[:1])]
        searches.update(places)
        is_new = min(searches[place] for place in places) <= _SEARCHES_OF_A_KIND
        if not is_new and moment % _ACTIONS_BETWEEN_SEARCHES:
            continue
        for kind, action in _only_illegal(game, plugin.near_misses(game, rng)):
            covered: set[tuple[str, object]] = {(kind, each) for each in kinds_of_position}
            if by_seat:
                covered.add((kind, action.player))
            if not covered <= tried:
                tried |= covered
                chosen.setdefault(moment, []).append(action)
    for moment in rng.sample(range(len(positions)), len(positions)):
        game = positions[moment]
        if look_alikes := dict(_only_illegal(game, plugin.look_alikes(game, rng))):
            chosen.setdefault(moment, []).extend(look_alikes.values())
            break
    return chosen


def one_of_each_kind(moments: Collection[int], played: Playthrough, rng: Random) -> IllegalActions:
    """Return, by position index, one nearly legal action of each kind for the indexes `moments`.

    An index beyond the end of the game is left out.
    """
    return {
        moment: list(dict(_only_illegal(game, played.plugin.near_misses(game, rng))).values())
        for moment, game in enumerate(played.positions)
        if moment in moments
    }


def _all_look_alikes(played: Playthrough, rng: Random) -> IllegalActions:
    """Return, by position index, illegal actions that an engine could mistake for legal ones.

    Only the game's early positions are searched. All actions of one kind come from the first
    position that has that kind.
    """
    tried: set[str] = set()
    chosen = {}
    for moment, game in enumerate(played.positions[:_LOOK_ALIKES_UNTIL]):
        found = list(_only_illegal(game, played.plugin.look_alikes(game, rng)))
        chosen[moment] = list(dict.fromkeys(action for kind, action in found if kind not in tried))
        tried.update(kind for kind, _ in found)
    return chosen


def with_illegal_actions(illegal: IllegalActions, actions: Sequence[AnyAction]) -> list[AnyAction]:
    """Return a game's legal actions with illegal ones inserted among them.

    Each key of `illegal` is the number of legal actions that come before its illegal actions.
    """
    mixed: list[AnyAction] = []
    for moment, action in enumerate(actions):
        mixed += [*illegal.get(moment, ()), action]
    return [*mixed, *illegal.get(len(actions), ())]
