"""Words and numbers: whole messages that a catalogue can translate, and reading and writing numbers."""
