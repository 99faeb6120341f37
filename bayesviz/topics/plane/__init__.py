"""Points in the plane, the classifiers fitted to them, and their maps."""
