"""Install the skills that teach an agent to use Rostra."""
