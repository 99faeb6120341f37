"""Exports any lesson's pictures, tables, worked solutions and homework as files."""
