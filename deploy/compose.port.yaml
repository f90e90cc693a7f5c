# Publishes the bot's ports, for a proxy or for Prometheus on this machine alone.
# To use it: cp compose.port.yaml compose.override.yaml

services:
  bot:
    ports:
      - 127.0.0.1:8080:8080
      - 127.0.0.1:8081:8081 # The app.
