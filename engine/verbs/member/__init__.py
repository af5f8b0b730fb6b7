"""Start, steer and stop single members."""
