services:
  bot:
    build: .
    env_file: couldbeworse.env
    environment:
      SQLITE_PATH: /data/couldbeworse.sqlite3 # on the volume, whatever the file says
    volumes:
      - games:/data
    ports:
      - 127.0.0.1:8766:8766 # for Twilio, through a tunnel or a proxy
    restart: unless-stopped
    stop_grace_period: 60s
    cap_drop: [ALL]
    logging:
      driver: local # it rotates

volumes:
  games:
