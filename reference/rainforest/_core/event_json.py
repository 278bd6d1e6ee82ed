"""An event as JSON: the part that is the same in every game."""

from rainforest._core.values import Object
from rainforest_spec.clause import Event


def event_json(event: Event, kind: str, facts: Object) -> Object:
    """An event under its promised `type`, which need not follow the name of its class."""
    cited = {"clause": event.clause, "clauses": list(event.clauses)}
    return {"type": kind, **cited, "sentence": str(event), **facts}
