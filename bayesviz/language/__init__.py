"""Text for people: messages that can be translated, numbers as text, and clear errors for wrong arguments."""
