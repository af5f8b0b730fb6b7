"""How a verb and its arguments are declared. Every front end derives from these declarations."""
