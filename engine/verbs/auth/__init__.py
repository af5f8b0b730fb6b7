"""Manage your agent logins: label them, choose one, and see how much quota each has left."""
