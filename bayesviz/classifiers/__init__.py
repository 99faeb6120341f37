"""The library's classifiers and the functions that evaluate them. They expose the details that the lessons draw."""
