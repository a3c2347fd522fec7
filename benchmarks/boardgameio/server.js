// A counter game on boardgame.io's Postgres store: node server.js PORT, with DATABASE_URL set.
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const counter = {
  name: "counter",
  setup: () => ({ count: 0 }),
  moves: { add: ({ G }) => void (G.count += 1) },
  turn: { minMoves: 1, maxMoves: 1 },
};

// The same pool size as Shiguan's, twice the store's default.
const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: 10 } });
Server({ games: [counter], db, origins: false }).run({
  port: { host: "127.0.0.1", port: Number(process.argv[2]) },
});
