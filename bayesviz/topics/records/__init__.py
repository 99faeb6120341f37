"""A table of labelled records, and what naive Bayes predicts for one new row. Two lessons share this code."""
