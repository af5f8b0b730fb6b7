"""Check what Rostra can promise for an agent."""
