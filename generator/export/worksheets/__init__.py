"""Seeded problems with their keys and quizzes."""
