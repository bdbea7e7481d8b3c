"""Learning lines: cards whose words fade in stages, their schedule, and questions on any passage."""
