# Copy .env.example to .env, then: docker compose up --build --detach
name: sandtable

services:
  app:
    build: .
    restart: unless-stopped
    environment:
      DATABASE_URL: postgresql://sandtable@db/sandtable
      # Kept out of the address, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?copy .env.example to .env and choose a password}
      PUBLIC_URL: ${PUBLIC_URL:-}
      SANDTABLE_TRUSTED_PROXIES: ${SANDTABLE_TRUSTED_PROXIES:-}
      SANDTABLE_HSTS_DAYS: ${SANDTABLE_HSTS_DAYS:-}
      SANDTABLE_LOG_FORMAT: ${SANDTABLE_LOG_FORMAT:-}
      SANDTABLE_LOG_LEVEL: ${SANDTABLE_LOG_LEVEL:-}
      SANDTABLE_BODY_KB: ${SANDTABLE_BODY_KB:-}
      SANDTABLE_IMPORT_MB: ${SANDTABLE_IMPORT_MB:-}
      SANDTABLE_STREAMS: ${SANDTABLE_STREAMS:-}
      SANDTABLE_CLIENT_STREAMS: ${SANDTABLE_CLIENT_STREAMS:-}
      SANDTABLE_GAMES_AN_HOUR: ${SANDTABLE_GAMES_AN_HOUR:-}
      SANDTABLE_IMPORTS_AN_HOUR: ${SANDTABLE_IMPORTS_AN_HOUR:-}
      SANDTABLE_LAB_JOBS: ${SANDTABLE_LAB_JOBS:-}
      SANDTABLE_SHELF_MB: ${SANDTABLE_SHELF_MB:-}
      SANDTABLE_NOTICE_SERVICES: ${SANDTABLE_NOTICE_SERVICES:-}
      SANDTABLE_NOTICE_DELAY: ${SANDTABLE_NOTICE_DELAY:-}
      SANDTABLE_MAIL_FROM: ${SANDTABLE_MAIL_FROM:-}
      SANDTABLE_SMTP_HOST: ${SANDTABLE_SMTP_HOST:-}
      SANDTABLE_SMTP_PORT: ${SANDTABLE_SMTP_PORT:-}
      SANDTABLE_SMTP_SECURITY: ${SANDTABLE_SMTP_SECURITY:-}
      SANDTABLE_SMTP_USER: ${SANDTABLE_SMTP_USER:-}
      SANDTABLE_SMTP_PASSWORD: ${SANDTABLE_SMTP_PASSWORD:-}
      SANDTABLE_DISCORD_URL: ${SANDTABLE_DISCORD_URL:-}
      SANDTABLE_SLACK_URL: ${SANDTABLE_SLACK_URL:-}
    ports:
      - ${SANDTABLE_BIND:-127.0.0.1}:${SANDTABLE_PORT:-8000}:8000
    volumes:
      - club:/data
    # There is a line for each request, and Docker would otherwise keep them all.
    logging:
      driver: local
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: sandtable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?copy .env.example to .env and choose a password}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sandtable]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  club:
  games:
