"""Where data comes from: mixtures, built-in examples and users' files."""
