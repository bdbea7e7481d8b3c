# Put DOMAIN=games.example.org in a file named .env, and run: docker compose up --detach --build
# To copy the backups out: docker compose cp revels:/data/backups .
# To put one back, with the containers stopped: docker compose run --rm revels revels restore
name: revels

services:
  revels:
    build:
      context: .
      target: revels
    restart: unless-stopped
    # Any of the settings in docs/hosting.md can go there too.
    env_file:
      - path: .env
        required: false
    environment:
      REVELS_PUBLIC_URL: https://${DOMAIN:?give the domain that players will open, such as games.example.org}
      # Only Caddy can reach this container.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - games:/data
    cap_drop: [ALL]
    stop_grace_period: 30s

  caddy:
    build:
      context: .
      target: proxy
    restart: unless-stopped
    depends_on: [revels]
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: revels:1611
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - certificates:/data
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]

volumes:
  games:
  certificates:
