"""Controls, presets and three pure functions for each lesson. `course` lists them."""
