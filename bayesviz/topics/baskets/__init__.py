"""Baskets of red and green apples, as hypotheses."""
