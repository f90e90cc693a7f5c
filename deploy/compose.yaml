# After `make setup`: docker compose up --detach --build
# It publishes no port. A webhook or the app needs one: see compose.port.yaml.

name: wordnight

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file:
      - path: ../.env
        format: raw # Otherwise a $ in a password is expanded. This needs Compose 2.30.
    environment:
      # These win over .env, whose values are for a bot outside a container.
      WORDNIGHT_DATABASE: /data/wordnight.db
      WORDNIGHT_LISTEN: 0.0.0.0:8080
      WORDNIGHT_APP_LISTEN: 0.0.0.0:8081
    volumes:
      - data:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 15s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # It rotates; the default driver can fill the disk.

volumes:
  data:
