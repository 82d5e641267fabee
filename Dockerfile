FROM python:3.13-slim
WORKDIR /app
COPY requirements.lock ./
RUN pip install --no-cache-dir -r requirements.lock
COPY . ./
RUN pip install --no-cache-dir --no-deps .
RUN useradd --uid 10001 bot && install -d -o bot -m 700 /data
USER 10001
WORKDIR /data
ENV SQLITE_PATH=/data/couldbeworse.sqlite3
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["couldbeworse", "health"]
ENTRYPOINT ["couldbeworse"]
CMD ["serve", "--sms-host", "0.0.0.0"]
