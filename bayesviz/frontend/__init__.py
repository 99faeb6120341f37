"""The frontend: the browser code in `web/`, and the types of the messages that it exchanges with Python."""
