"""A fingerprint of the game that outlives changes to the code."""

import hashlib
import json

from companion.engine._state import State


def state_hash(state: State) -> str:
    """SHA-256 of the view that `docs/formats.md` describes. That view must never change."""
    view = {
        "bazar": list(state.bazar),
        "families": [
            {"tokens": list(f.tokens), "tiles": sorted(f.tiles), "awards": f.awards, "standing": f.standing}
            for f in state.families
        ],
        "players": [
            {
                "family": p.family,
                "place": p.place,
                "square": p.square,
                "homeward": p.homeward,
                "haul": list(p.haul),
                "employer": p.employer,
            }
            for p in state.players
        ],
    }
    return hashlib.sha256(json.dumps(view, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
