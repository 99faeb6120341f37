"""Bayes' rule over lists of hypotheses."""
