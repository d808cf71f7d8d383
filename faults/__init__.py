"""Real servers are broken under real players, as docs/hosting/reliability.md describes."""
