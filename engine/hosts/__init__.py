"""Reach other machines and Kubernetes clusters, and the Rostra that is installed there."""
