"""At a table with no screen, the players' phones show the card that is being played."""

from msgspec.structs import replace

from companion._wording import drawn_card, option_label
from companion.engine import Coperacha, Desafio, Reto, State, decisions
from companion.ui import Offer, Step, Words


def _public(state: State) -> tuple[str, tuple[str, ...]]:
    """As much as a TV would show: its text and, once the clock has started, any options."""
    match drawn_card(state), state.pending:
        case Desafio(question=question), decisions.ReadCard():
            return question, ()
        case Desafio(question=question, options=options), decisions.Answer():
            return question, options
        case Reto(text=text), decisions.ReadCard() | decisions.Answer():
            return text, ()
        case Coperacha(project=project), decisions.AskPledges():
            return project, ()
    return "", ()


def with_the_card(step: Step, state: State) -> Step:
    """Unless the step has it already."""
    text, options = _public(state)
    said = (
        part.text if isinstance(part, Words) else part.label
        for part in step.parts()
        if isinstance(part, Words | Offer)
    )
    if not text or text in (step.title, *said):
        return step
    lines = (f"{option_label(n)}. {option}" for n, option in enumerate(options))
    return replace(step, body=(Words("\n".join((text, *lines)), "card"), *step.body))
