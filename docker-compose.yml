# PostgreSQL, two nodes and a proxy. Put MCM_SITE and POSTGRES_PASSWORD in .env first:
# docs/hosting/internet.md has the steps.
x-node: &node
  build: .
  restart: unless-stopped
  stop_grace_period: 45s
  read_only: true
  cap_drop: [ALL]
  networks: [back, out]
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    MCM_DATABASE: postgresql://mcm@postgres/mcm
    # Not in the URL, so that it needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    MCM_TRUSTED_PROXY: ${MCM_NETWORK:-172.29.87.0/24}
    MCM_REGISTRATION: ${MCM_REGISTRATION:-invite}
    # Uploads wait here, since the rest of the container can't be written.
    TMPDIR: /data
    MCM_LIMIT: ${MCM_LIMIT:-}
    MCM_NOTIFY_HOST: ${MCM_NOTIFY_HOST:-}

services:
  node1: *node
  node2: *node

  postgres:
    image: postgres:17
    restart: unless-stopped
    networks: [back]
    environment:
      POSTGRES_USER: mcm
      POSTGRES_DB: mcm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is closed while the image first sets itself up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mcm]
      interval: 5s
      retries: 20

  proxy:
    image: caddy:2
    restart: unless-stopped
    networks: [front, back]
    depends_on: [node1, node2]
    ports: ["80:80", "443:443"]
    environment:
      MCM_SITE: ${MCM_SITE:?Set MCM_SITE in .env to the public name, or to http://localhost}
      # The proxy deals the rooms out among these. Name any further node here too.
      MCM_NODES: node1:8765 node2:8765
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  # Without IPv6 here, Docker relays IPv6 visitors, who then share one address and its limits.
  front:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd6d:636d:5787::/64
  # Only these four containers are on it, so all of it can be trusted as the proxy.
  back:
    internal: true
    ipam:
      config:
        - subnet: ${MCM_NETWORK:-172.29.87.0/24}
  # The nodes' way to the services that take notices. Nothing is published on it.
  out: {}

volumes:
  database: {}
  certificates: {}
