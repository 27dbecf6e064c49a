# One machine: Caddy for TLS, Offertory and PostgreSQL. Copy .env.example to .env first.
# This has not been run by a container engine. docs/operator/go-live.md says what was checked instead.
name: offertory

x-service: &service
  restart: unless-stopped
  logging:
    driver: local
    options:
      max-size: 50m
      max-file: '10'

services:
  proxy:
    <<: *service
    image: caddy:2
    ports: ['80:80', '443:443', '443:443/udp']
    environment:
      PUBLIC_URL: ${PUBLIC_URL:?Set it in .env}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [app]

  app:
    <<: *service
    build: .
    init: true
    env_file: .env
    environment:
      DATABASE_URL: postgres://offertory:${POSTGRES_PASSWORD:?Set it in .env}@database/offertory
      HOST: 0.0.0.0
      PORT: '3000'
      # Its port is not published, so only the other containers can reach it.
      TRUSTED_PROXIES: uniquelocal
    volumes:
      - backups:/data
    stop_grace_period: 40s
    depends_on:
      database:
        condition: service_healthy

  database:
    <<: *service
    image: postgres:17
    command: postgres -c shared_buffers=${POSTGRES_BUFFERS:-512MB} -c work_mem=16MB -c random_page_cost=1.1
    shm_size: 1gb
    environment:
      POSTGRES_USER: offertory
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: ['CMD', 'pg_isready', '-h', '127.0.0.1', '-U', 'offertory']
      interval: 5s
      start_period: 60s

volumes:
  backups:
  certificates:
  database:
