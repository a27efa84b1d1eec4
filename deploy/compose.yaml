# The site scaled out on one machine, for the nginx of nginx.conf to stand in front of.
# Put SECRET_KEY, POSTGRES_PASSWORD, OLDMAID_PUBLIC_URL and any other setting in deploy/.env, with
# single quotes round a value that has a $ in it. Then:
#   docker compose -f deploy/compose.yaml up --build --detach
name: oldmaid

x-oldmaid: &oldmaid
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    # These name places inside the containers, so the host's own values would be wrong.
    DATABASE_URL: postgres://oldmaid@postgres/oldmaid
    REDIS_URL: redis://redis:6379/0
    OLDMAID_DATA_DIR: /data
    OLDMAID_ENV_FILE: /dev/null
    # Apart from the URL, the password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    SECRET_KEY: ${SECRET_KEY:?set it in deploy/.env}
    OLDMAID_PUBLIC_URL: ${OLDMAID_PUBLIC_URL:?set it in deploy/.env}
    OLDMAID_TRUSTED_PROXIES: ${OLDMAID_TRUSTED_PROXIES:-1}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    OLDMAID_BOT_SECONDS: ${OLDMAID_BOT_SECONDS:-}
    OLDMAID_CONTACT: ${OLDMAID_CONTACT:-}
    OLDMAID_DEBUG: ${OLDMAID_DEBUG:-}
    OLDMAID_EMAIL_FROM: ${OLDMAID_EMAIL_FROM:-}
    OLDMAID_LEADERBOARD_SECONDS: ${OLDMAID_LEADERBOARD_SECONDS:-}
    OLDMAID_METRICS_TOKEN: ${OLDMAID_METRICS_TOKEN:-}
    OLDMAID_NOTICE_SECONDS: ${OLDMAID_NOTICE_SECONDS:-}
    OLDMAID_PUSH_ORIGINS: ${OLDMAID_PUSH_ORIGINS:-}
    OLDMAID_RATE_LIMITS: ${OLDMAID_RATE_LIMITS:-}
    OLDMAID_SITE_NAME: ${OLDMAID_SITE_NAME:-}
    OLDMAID_TURN_SECONDS: ${OLDMAID_TURN_SECONDS:-}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-web: &web
  <<: *oldmaid
  command: [web, --host, 0.0.0.0]
  ulimits:
    nofile: 65536
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    start_period: 30s

services:
  web1:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]

  web2:
    <<: *web
    ports: ["127.0.0.1:8002:8000"]

  worker:
    <<: *oldmaid
    command: [worker]

  beat:
    <<: *oldmaid
    command: [beat]

  migrate:
    <<: *oldmaid
    command: [migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: oldmaid
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, oldmaid]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    # It holds nothing that has to outlive it.
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

volumes:
  postgres:
