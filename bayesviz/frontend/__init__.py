"""The browser code in `web/`, and the types of what it exchanges with Python."""
