"""What the apples and sampling lessons share. Their hypotheses are baskets: pairs (red apples, green apples)."""
