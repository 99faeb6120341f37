"""Pictures as plain data: panels of marks in one palette."""
