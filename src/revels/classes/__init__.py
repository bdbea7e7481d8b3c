"""A teacher's classes, built on tables."""
