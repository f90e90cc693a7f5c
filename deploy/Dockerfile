# Build from the project's root: docker build --file deploy/Dockerfile --tag wordnight .

FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY wordlists wordlists
COPY engines engines
COPY bot bot
RUN python -m venv /opt/wordnight \
    && /opt/wordnight/bin/pip install --no-cache-dir --only-binary :all: --constraint constraints.txt .

FROM python:3.11-slim
# A new volume takes its owner and mode from this folder.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data wordnight \
    && install --directory --owner wordnight --group wordnight --mode 700 /data
COPY --from=build /opt/wordnight /opt/wordnight
ENV PATH=/opt/wordnight/bin:$PATH \
    WORDNIGHT_DATABASE=/data/wordnight.db \
    WORDNIGHT_APP_LISTEN=0.0.0.0:8081 \
    WORDNIGHT_LISTEN=0.0.0.0:8080
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080 8081
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-m", "bot.operating.probe"]
ENTRYPOINT ["wordnight"]
CMD ["run"]
