"""What several of our lessons share."""
