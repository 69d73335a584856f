# The demo on PostgreSQL:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
#   docker compose up --build
services:
  handrail:
    build: .
    init: true
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    env_file: [{path: .env, required: false}]
    environment:
      DATABASE_URL: postgresql://handrail@postgres/handrail
      # Apart from the address, so that it may hold any character.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put a password of your own in .env}
    volumes: [data:/data]
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    # Turns that are under way finish before the server stops.
    stop_grace_period: 70s
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: handrail
      POSTGRES_PASSWORD: *password
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, handrail]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
