# A whole site with TLS. Copy settings.env to .env beside this file, fill it in, and run `docker compose up -d`.
name: pokersite

x-role: &role
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    POKERSITE_URL: ${POKERSITE_URL:?Set it in .env}
    POKERSITE_SECRET_KEY: ${POKERSITE_SECRET_KEY:?Set it in .env}
    POKERSITE_METRICS_TOKEN: ${POKERSITE_METRICS_TOKEN:-}
    POKERSITE_CROWD: ${POKERSITE_CROWD:-}
    # Docker's networks. Only the proxy has a published port.
    POKERSITE_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    DATABASE_URL: postgres://pokersite:${POSTGRES_PASSWORD:?Set it in .env}@postgres/pokersite
    REDIS_URL: redis://redis/0
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      POKERSITE_URL: ${POKERSITE_URL}
      POKERSITE_WEB: web:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  web:
    <<: *role
    command: [web, --host, "::"]

  worker:
    <<: *role
    command: [worker]

  beat:
    <<: *role
    command: [beat]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    # A failed statement, or its error, can quote cards.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_min_messages=log, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: pokersite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=pokersite]
      interval: 2s
      retries: 60

  redis:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, ""]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
      retries: 60

networks:
  # On a network without IPv6, Docker relays IPv6 visitors, and they all seem to come from one address.
  default:
    enable_ipv6: true

volumes:
  certificates:
  database:
