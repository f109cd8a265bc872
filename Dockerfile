# This image has not been built by the project: see docs/install.md.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=""
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/seogi/seogi/internal/envelope.release=$VERSION" \
    -o /out/seogi ./cmd/seogi

FROM debian:bookworm-slim
# Tesseract reads images for the guard, and curl serves the health check.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl tzdata tesseract-ocr tesseract-ocr-kor tesseract-ocr-eng \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/seogi seogi
COPY --from=build /out/seogi /usr/local/bin/seogi
COPY LICENSE NOTICE /usr/share/doc/seogi/
USER seogi
WORKDIR /var/lib/seogi
# Forms are dated by the local day.
ENV SEOGI_HOME=/var/lib/seogi SEOGI_LISTEN=0.0.0.0:8002 TZ=Asia/Seoul
VOLUME /var/lib/seogi
EXPOSE 8002
ENTRYPOINT ["seogi"]
CMD ["serve"]
