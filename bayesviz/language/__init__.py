"""Text for people: messages that can be translated, and reading and writing numbers."""
