"""How large an edition may be. A text's limit, in characters, is what the screen and a card can show."""

MAX_EDITION_NAME = 60
MAX_NOTICE = 200
MAX_FAMILY_NAME = 40
MAX_DESCRIPTION = 200
MAX_TILE_NAME = 24
MAX_TILES = 16

# Of `Highway.last`, the gate's number: the Bazar is square 0.
MIN_SQUARES = 10
MAX_SQUARES = 200

# A Reto's text or a project.
MAX_CARD_TEXT = 300
MAX_QUESTION = 500
# Also of the answer to a question with no options.
MAX_OPTION = 300
# Of a question and its options together.
MAX_DESAFIO_TEXT = 1000
MAX_WHY = 200
MIN_OPTIONS, MAX_OPTIONS = 2, 4
MAX_SECRET = 60
MAX_SOLUTION = 160
MAX_CARD_ID = 40
MAX_CARDS = 2000
# A game draws about 33 cards, and the families choose of which kind.
ENOUGH_QUESTIONS = 20

# Tokens of one kind in a price, on a family's card or on a square; a tile's points; a contribution.
MAX_AMOUNT = 99
MAX_DENOMINATOR = 100
MAX_CATACLYSM = 9999
MAX_CLOCK_S = 60 * 60
MIN_GAME_S = 60
MAX_GAME_S = 24 * 60 * 60

MAX_TOML_BYTES = 100_000
# Of a deck's file, and also of a workbook once unpacked and of its cells' text.
MAX_DECK_BYTES = 5_000_000
MAX_ROWS = 10_000
MAX_COLUMNS = 50
HEADER_WITHIN = 50
