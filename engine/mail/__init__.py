"""Messages between members and the operator."""
