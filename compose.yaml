# A team's server, two more workers and PostgreSQL. The project has not built or
# run these containers: see docs/install.md, which also has the first steps.
name: seogi

x-seogi: &seogi
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    SEOGI_DATABASE_URL: postgres://seogi:${POSTGRES_PASSWORD:?set it in .env}@db/seogi?sslmode=disable
    SEOGI_KEY: ${SEOGI_KEY:?set it in .env}
    SEOGI_HOSTS: ${SEOGI_HOSTS:-}
    SEOGI_LANG: ${SEOGI_LANG:-ko}
  depends_on:
    db:
      condition: service_healthy

services:
  server:
    <<: *seogi
    command: [serve]
    # For other machines, put a reverse proxy with TLS in front.
    ports: ["127.0.0.1:8002:8002"]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8002/readyz"]
      interval: 30s

  worker:
    <<: *seogi
    command: [worker]
    deploy:
      replicas: 2

  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: seogi
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["db:/var/lib/postgresql/data"]
    healthcheck:
      # By TCP, since the server that sets up a new database answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=seogi]
      interval: 5s
      retries: 20

volumes:
  db:
