# The site scaled out on one machine, for the nginx of nginx.conf to stand in front of.
# Put SECRET_KEY, POSTGRES_PASSWORD (letters and digits) and OLDMAID_PUBLIC_URL in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build --detach
name: oldmaid

x-oldmaid: &oldmaid
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://oldmaid:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/oldmaid
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?set it in deploy/.env}
    EMAIL_URL: ${EMAIL_URL:-}
    OLDMAID_PUBLIC_URL: ${OLDMAID_PUBLIC_URL:?set it in deploy/.env}
    OLDMAID_TRUSTED_PROXIES: "1"
    OLDMAID_METRICS_TOKEN: ${OLDMAID_METRICS_TOKEN:-}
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
