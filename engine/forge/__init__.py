"""Pull requests and issues on GitHub and Gitea."""
