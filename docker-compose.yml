# The server profile. `.env.example` lists the secrets, which have no defaults.
name: lembra

x-lembra: &lembra
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  env_file: [{ path: .env, required: false }]
  environment:
    LEMBRA_DATABASE_URL: postgres://lembra:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/lembra
    LEMBRA_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379
    LEMBRA_MEILI_URL: http://meilisearch:7700
    LEMBRA_MEILI_KEY: ${MEILI_MASTER_KEY:?set it in .env}
    LEMBRA_METRICS_HOST: 0.0.0.0
    LEMBRA_METRICS_PORT: "9464"
  volumes: [files:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    meilisearch: { condition: service_healthy }

x-timing: &timing
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 20s

services:
  api:
    <<: *lembra
    command: [lembra, serve, --no-worker]
    ports: ["${LEMBRA_PUBLISH:-127.0.0.1:4840}:4840"]
    healthcheck:
      <<: *timing
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4840/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]

  worker:
    <<: *lembra
    command: [lembra, worker]
    healthcheck:
      <<: *timing
      test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/metrics').then((r) => process.exit(r.ok ? 0 : 1))"]

  postgres:
    image: postgres:18-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: lembra
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      <<: *timing
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, lembra]

  redis:
    image: redis:8-bookworm
    restart: unless-stopped
    command:
      [redis-server, --save, "", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  meilisearch:
    image: getmeili/meilisearch:v1.5.1
    restart: unless-stopped
    environment:
      MEILI_ENV: production
      MEILI_NO_ANALYTICS: "true"
      MEILI_MASTER_KEY: ${MEILI_MASTER_KEY:?set it in .env}
    volumes: [meilisearch:/meili_data]
    healthcheck:
      <<: *timing
      test: [CMD, curl, -fsS, "http://127.0.0.1:7700/health"]

volumes:
  files:
  postgres:
  meilisearch:
