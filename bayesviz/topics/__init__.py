"""The settings, pictures and word-problem helpers that several lessons share."""
