FROM caddy:2.11 AS proxy
COPY --chmod=644 Caddyfile /etc/caddy/Caddyfile
RUN chown -R 1611:1611 /data /config
USER 1611:1611

FROM python:3.13-slim AS build
WORKDIR /build
COPY . .
RUN python -m venv /opt/revels \
    && /opt/revels/bin/pip install --quiet --no-cache-dir -r requirements/postgres.txt \
    && /opt/revels/bin/pip install --quiet --no-cache-dir --no-deps .
# The compiled search is matched to its source's times, and an image keeps only whole seconds.
RUN touch -d 2020-01-01 /opt/revels/lib/*/site-packages/revels/bots/gambit/kernel/*.py

FROM python:3.13-slim AS revels
COPY --from=build /opt/revels /opt/revels
ENV PATH=/opt/revels/bin:$PATH REVELS_CACHE=/var/cache/revels REVELS_DATABASE=/data/revels.db
RUN install -d -o 1611 -g 1611 /data /var/cache/revels
USER 1611:1611
RUN python -m revels.bots.compiling
ENV REVELS_SHARE=1 REVELS_PORT=1611 PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 1611
HEALTHCHECK --start-period=5m CMD python -c \
    "import urllib.request as u; u.build_opener(u.ProxyHandler({})).open('http://127.0.0.1:$REVELS_PORT/api/health')"
CMD ["revels", "serve"]
