FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
ENV NODE_ENV=production LEMBRA_DATA_DIR=/data LEMBRA_HOST=0.0.0.0
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN ln -s /app/dist/bin/lembra.js /usr/local/bin/lembra \
  && mkdir /data && chown node:node /data
USER node
VOLUME /data
EXPOSE 4840
CMD ["lembra", "serve"]
