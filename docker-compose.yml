# Topicarta for a team. docs/deployment.md says how to make the three secrets and start it.
name: topicarta

x-secrets:
  - &key ${TOPICARTA_KEY:?set it in .env, as docs/deployment.md shows}
  - &store mongodb://topicarta:${TOPICARTA_MONGO_PASSWORD:?set it in .env}@mongo:27017/topicarta?authSource=admin

x-service: &service
  image: topicarta
  pull_policy: never
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local # Rotates, unlike the default.

x-health: &health
  interval: 15s
  timeout: 10s
  start_period: 5m # The first start compiles the kernels.
  start_interval: 2s

services:
  mongo:
    image: mongo:8
    restart: unless-stopped
    logging: *logging
    environment:
      MONGO_INITDB_ROOT_USERNAME: topicarta
      MONGO_INITDB_ROOT_PASSWORD: ${TOPICARTA_MONGO_PASSWORD:?set it in .env}
    healthcheck:
      <<: *health
      # By its name, since the server that creates the user listens on loopback alone.
      test: [CMD, mongosh, --quiet, --host, mongo, --eval, "db.adminCommand('ping')"]
    networks: [store]
    volumes: ["mongo:/data/db"]

  build:
    <<: *service
    build: .
    pull_policy: build
    profiles: [jobs] # So that `up` never replaces an index that has grown since.
    restart: "no"
    command: [build, /documents]
    environment:
      TOPICARTA_STORE: *store
    depends_on:
      mongo: { condition: service_healthy }
    networks: [store]
    volumes:
      - ${TOPICARTA_DOCUMENTS:-./documents}:/documents:ro
      - kernels:/home/topicarta/.cache

  proxy:
    <<: *service
    command: [proxy]
    environment:
      TOPICARTA_FRONTEND: tcp://0.0.0.0:5555
      TOPICARTA_BACKEND: tcp://0.0.0.0:5556
      TOPICARTA_KEY: *key
    healthcheck:
      <<: *health
      test: [CMD, topicarta, proxy, --check]
    networks: [messages]

  bridge:
    <<: *service
    command: [bridge]
    scale: 2
    environment:
      TOPICARTA_BACKEND: tcp://proxy:5556
      TOPICARTA_KEY: *key
      TOPICARTA_STORE: *store
      TOPICARTA_PULSE: pulse
    healthcheck:
      <<: *health
      test: [CMD, topicarta, bridge, --check]
    depends_on:
      mongo: { condition: service_healthy }
    networks: [messages, store]
    volumes: ["kernels:/home/topicarta/.cache"]

  web:
    <<: *service
    command: [web]
    environment:
      TOPICARTA_FRONTEND: tcp://proxy:5555
      TOPICARTA_KEY: *key
      TOPICARTA_HOST: 0.0.0.0
      TOPICARTA_PORT: "8000"
      TOPICARTA_TOKEN: ${TOPICARTA_TOKEN:?set it in .env}
      TOPICARTA_PUBLIC: ${TOPICARTA_PUBLIC:-false}
      TOPICARTA_PREFIX: ${TOPICARTA_PREFIX:-}
    healthcheck:
      <<: *health
      test: [CMD, topicarta, web, --check]
    depends_on: [proxy, bridge]
    networks: [messages, outside]
    ports: ["${TOPICARTA_PUBLISH:-127.0.0.1:8000}:8000"]

networks:
  outside:
  messages: { internal: true }
  store: { internal: true }

volumes:
  mongo:
  kernels:
