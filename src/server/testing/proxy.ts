import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Stands between a server and its scratch PostgreSQL database, and fails as a network does. */
export async function proxyTo(databaseUrl) {
  const target = new URL(databaseUrl);
  const sockets = new Set();
  let state = "up";
  const kept = (socket) => {
    sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => sockets.delete(socket));
  };
  const server = createServer({ noDelay: true }, (near) => {
    kept(near);
    if (state === "down") near.destroy();
    if (state !== "up") return;
    const far = kept(connect({ host: target.hostname, port: Number(target.port || 5432), noDelay: true }));
    near.pipe(far).pipe(near);
    near.on("close", () => far.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(target);
  url.host = `127.0.0.1:${server.address().port}`;
  const cut = () => {
    state = "down";
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: url.href,
    /** Drops every connection, and each new one. */
    cut,
    /** Passes nothing on and closes nothing. Connections that this catches stay dead, as after a failover. */
    silence() {
      state = "silent";
      for (const socket of sockets) socket.unpipe().resume();
    },
    restore() {
      state = "up";
    },
    close() {
      cut();
      server.close();
    },
  };
}
