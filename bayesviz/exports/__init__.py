"""A scene's numbers and working as files, written once for every lesson."""
