"""Learning lines: cards whose words fade in stages, and a schedule for keeping them."""
