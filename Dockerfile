# See docs/backup.md#docker.

FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm run yarn -- install --immutable
RUN npm pack --silent
RUN npm install --prefix /opt/agentdir --no-audit --no-fund ./agentdir-*.tgz

FROM node:22-slim
# `agentdir install` fetches repositories with git. The fonts are for answers drawn as pictures.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git \
    fontconfig fonts-dejavu-core fonts-wqy-microhei fonts-noto-color-emoji \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/agentdir /opt/agentdir
ENV PATH=/opt/agentdir/node_modules/.bin:$PATH

RUN install --directory --owner node --group node /bot
USER node
WORKDIR /bot
VOLUME /bot
EXPOSE 5140
CMD ["agentdir", "start", "--dir", "/bot", "--host", "0.0.0.0"]
