"""Makes and measures the dice reader's networks. See docs/dice-reader.md."""
