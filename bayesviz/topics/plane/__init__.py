"""Points in the plane, the classifiers fitted to them, and maps of their decision regions."""
