"""A table with a column of class labels, and what naive Bayes predicts from it for one new row."""
