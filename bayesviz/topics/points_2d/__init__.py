"""Labelled points with two features, the classifiers that are fitted to them, and their decision regions."""
