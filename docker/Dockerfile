# Build from the repository's root: docker build -f docker/Dockerfile .
FROM python:3.11-slim

RUN useradd --create-home --uid 1000 kg && mkdir /data /cache /work && chown kg /data /cache /work
COPY pyproject.toml README.md LICENSE cli.py /source/
COPY kg /source/kg
COPY loaders /source/loaders
COPY models /source/models
COPY cypher /source/cypher
RUN pip install --no-cache-dir uv && uv pip install --system --no-cache --compile-bytecode "/source[cluster]"

USER kg
ENV KG_HOME=/data KG_CACHE=/cache HF_HOME=/cache/hub
WORKDIR /work
ENTRYPOINT ["kg"]
CMD ["--help"]
