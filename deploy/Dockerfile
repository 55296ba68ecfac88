# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-trixie

# For `backup` and `restore`. Its version is that of the server in compose.yaml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 --create-home --home-dir /var/lib/pokersite pokersite

WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY engine engine
COPY pokersite pokersite
COPY tables tables
COPY static static
COPY templates templates
RUN pip install --no-cache-dir --no-deps .

USER 10001
WORKDIR /var/lib/pokersite
ENV POKERSITE_DATA=/var/lib/pokersite/data PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["pokersite"]
CMD ["web", "--host", "0.0.0.0"]
