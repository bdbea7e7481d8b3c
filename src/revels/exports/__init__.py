"""Records and playscripts."""
