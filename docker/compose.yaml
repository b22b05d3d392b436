# Set NEO4J_PASSWORD first. Then, for example: docker compose -f docker/compose.yaml run --rm kg build --yes
name: kg

x-image: &image
  image: kg
  build:
    context: ..
    dockerfile: docker/Dockerfile

services:
  neo4j:
    image: neo4j:5.26
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 characters or more}
      NEO4J_PLUGINS: '["apoc", "apoc-extended"]'
      NEO4J_dbms_security_procedures_unrestricted: apoc.custom.*
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 1G
      NEO4J_server_memory_pagecache_size: 1G
      NEO4J_apoc_custom_procedures_refresh: "1000"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://127.0.0.1:7474"]
      interval: 5s
      retries: 36

  kg:
    <<: *image
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 characters or more}
    volumes:
      - home:/data
      - cache:/cache
      - ${KG_FILES:-..}:/work
    depends_on:
      neo4j:
        condition: service_healthy

  # Dask runs any code that reaches it, so its scheduler is open to this network only.
  scheduler:
    <<: *image
    profiles: [cluster]
    entrypoint: ["dask", "scheduler", "--port", "8786", "--no-dashboard"]
    command: []
    healthcheck:
      test: ["CMD", "python", "-c", "import socket; socket.create_connection(('127.0.0.1', 8786), 3)"]
      interval: 5s
      retries: 12

  worker:
    <<: *image
    profiles: [cluster]
    entrypoint: ["dask", "worker", "tcp://scheduler:8786", "--nthreads", "1", "--worker-port", "8790", "--no-dashboard"]
    command: []
    deploy:
      replicas: ${KG_WORKERS:-2}
    depends_on:
      scheduler:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "python", "-c", "import socket; socket.create_connection((socket.gethostname(), 8790), 3)"]
      interval: 10s
      retries: 6

volumes:
  graph:
  home:
  cache:
