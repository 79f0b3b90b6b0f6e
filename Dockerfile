FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/sandtable && /opt/sandtable/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home sandtable && install -d -o sandtable -g sandtable /data
COPY --from=build /opt/sandtable /opt/sandtable
ENV PATH=/opt/sandtable/bin:$PATH SANDTABLE_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
CMD ["sandtable", "serve", "--host", "0.0.0.0", "--port", "8000"]
