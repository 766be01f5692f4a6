"""The card runtime: what any card is, says and does, whichever deck it comes from."""
