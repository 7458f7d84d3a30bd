"""Something to do for those who travel or cross while the others play on."""

from companion._i18n import N_, _
from companion.engine import State

_TASKS = (
    N_("Watch how the table gets on without you. Who takes your place, and does anyone mention you?"),
    N_("Note who says yes and who says no in each Coperacha, and the reasons they give aloud."),
    N_("Watch how each family decides. Who speaks first, who gives way, and who is never asked?"),
    N_("Follow the family that has least. Who offers it a hand, and who takes advantage?"),
    N_("Listen to the market. Write down the most generous deal and the hardest bargain."),
    N_("Keep an eye on the Bazar. Who fills it, who empties it, and how do the others react?"),
    N_("Note who gets challenged to a Desafío: the richest, the weakest, or whoever struck first?"),
    N_("Follow the family in the lead. How do the others treat it, and how does it treat them?"),
    N_("Listen for promises between families. Which are kept, and what happens when one is not?"),
    N_("Note what those at home say about those who left: is it hope, pride or reproach?"),
    N_("Watch what the clock does to people. Who turns generous, and who stops sharing?"),
    N_("Collect three things people say that you have also heard at work or at home."),
    N_("Count how often each family says «we» and «they». Does «we» ever take in another family?"),
    N_("Watch who loses heart. What brought it on, and does anyone bring them back into the game?"),
    N_("Note what people put down to luck and what to merit, when they win and when they lose."),
    N_("Look for a moment when two families would both gain by agreeing, and do not. What stops them?"),
)
_ROAD_TASKS = (
    N_("Watch your family's next decision. What would you have said, if you could speak?"),
    N_("Note each time someone looks at you or says your name. What do they want from you?"),
    N_("Listen to the plans that your family makes with what you will bring. Did anyone ask you?"),
    N_("Notice when you most want to come home, and when you most want to go on. What tips it?"),
    N_("Watch the family that talks least. What does it need, and does anyone find out?"),
    N_("Listen for the first «no» between two families. How is it said, and what follows?"),
    N_("Watch who does at home what you used to do. Does the family decide better or worse?"),
    N_("Note who cheers when you throw the dice, and who does not even look."),
    N_("Look for someone with a good idea whom nobody hears. What becomes of the idea?"),
    N_("Watch who asks for help and who would rather go without. How does each fare?"),
    N_("Listen to how the families speak of travellers: as people, or as an investment?"),
    N_("Compare the families from outside. Which would you like to come home to, and why?"),
    N_("Watch what a family does right after it loses. Whom does it blame?"),
    N_("Find the person who gets families to agree. What do they do that others do not?"),
    N_("Note one thing that you see from the road and that nobody at the table has noticed."),
    N_("Notice what silence does to you. When do you stop feeling part of the family?"),
)


def watch_task(state: State, player: int) -> str:
    """What a player who has crossed, or is about to, should watch for and report in the debrief.

    Each of the first 16 crossers gets a different task, which stays the same for the rest of the game.
    """
    me = state.players[player]
    crossers = [other for other in state.players if other.place == "crossed"]
    earlier = sum(me.place != "crossed" or other.since < me.since for other in crossers)
    return _(_TASKS[earlier % len(_TASKS)])


def road_task(state: State, player: int) -> str:
    """What a player on the highway, who may talk to nobody, should watch for and report in the debrief.

    It is the same on each of the player's trips, and no two of the first 16 players share one.
    """
    return _(_ROAD_TASKS[player % len(_ROAD_TASKS)])
