"""A table of features with a label, and one row put to naive Bayes."""
