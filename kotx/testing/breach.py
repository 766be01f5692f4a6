"""The properties of a plugin's contract, and what usually breaks each."""

USUAL_CAUSES = {
    "play": "a fault in the plugin's own code, which the traceback shows",
    "the read-only table": "an assignment in place of an effect such as GainEnergy or self.store",
    "determinism": "the use of `random` in place of Roll and Draw, or state kept on the plugin"
    " object or in a global in place of self.store",
    "cloning": "state edited in place; make it frozen, and yield self.store(a new state)",
    "saving": "state that is not of the type in Plugin[State], or that holds, or passes to `call`,"
    " more than numbers, text, tuples and frozen attrs classes",
    "secrecy": "a view, offer or event that shows what `redeal` hides or another plugin's hand, or"
    " a `redeal` that does not deal anew exactly what the seat has not seen",
}


class Breach(Exception):
    """Its arguments are the property that broke and what was seen."""
