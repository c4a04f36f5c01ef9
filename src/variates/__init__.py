"""Fast, exact, reproducible random variates."""
