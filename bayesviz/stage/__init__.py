"""What the browser is sent, and the code in `web/` that shows it."""
