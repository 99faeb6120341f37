"""Classifiers whose insides the lessons show."""
