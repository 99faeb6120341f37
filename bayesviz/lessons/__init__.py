"""A folder for each lesson, and nothing else. No lesson imports another."""
