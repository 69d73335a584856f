FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/handrail \
    && /opt/handrail/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home handrail \
    && install --directory --owner handrail --mode 700 /data
COPY --from=build /opt/handrail /opt/handrail
ENV PATH=/opt/handrail/bin:$PATH HANDRAIL_DATA_DIR=/data
USER 10001
WORKDIR /home/handrail
# With the model in the image, a container starts without reaching the model hub.
RUN handrail prepare
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as http, sys; server = http.HTTPConnection('127.0.0.1', 8000, timeout=4); server.request('GET', '/health'); sys.exit(server.getresponse().status != 200)"]
ENTRYPOINT ["handrail"]
CMD ["serve", "--host", "0.0.0.0"]
