"""The numbers that the rules fix. Those that the box leaves open belong to the `Edition`."""

from companion.engine._tokens import COLTAN_VALUE as COLTAN_VALUE
from companion.engine._tokens import Share, Tokens

MAX_FAMILY = 4  # S2
STARTING_TOKENS = 8  # S5: of the family's own colour
TAX = 1  # T8
TALLER_YIELD = Tokens(coltan=1)  # R6, R7: to the family, and as much to the Bazar

DIE_FACES = 6
OPENING_DICE = 8  # S6: for each family
PAIR = 2  # C2, H2
THROWS_A_MOVE = 2  # H2
MIN_MOVE = THROWS_A_MOVE * PAIR
MAX_MOVE = MIN_MOVE * DIE_FACES

DESAFIO_PRIZE = 1  # C4
REBOTE_PRIZE = 2  # C5
DOUBLE_TURNS = 2  # C9: how many turns an award lasts
DOUBLE_ACTIONS = 2  # C9: the actions in each of them
COMMON_GOOD = 1  # C11: to every family, for each contributor
# The most that may be typed in from a printed card.
MAX_CARD_S = 600
MAX_CONTRIBUTION = 99

LATE_HOMECOMING = Tokens(coltan=1)  # H6: in place of the Bazar
FEE_SHARE = Share(1, 3)  # H7: of the employer's value, rounded up
MIN_FEE = 7
HIRE_BONUS = 2  # H8

RESALE_SHARE = Share(1, 2)  # X1: of the price, rounded down
CATACLYSM_SHARE = Share(1, 2)  # X5: of a family's value, rounded down

# E3. A tile's points are the edition's.
AWARD_POINTS = 1.5
HIRE_POINTS = 1.0
TRAVELLING_POINTS = -1.0
CROSSED_POINTS = -2.0
