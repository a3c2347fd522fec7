// Keeps one move in flight in each match, and prints the latencies in seconds as JSON:
// node load.js PORT MATCHES WARM_UP_SECONDS SECONDS
const { io } = require("socket.io-client");

const [port, matches, warmUp, seconds] = process.argv.slice(2).map(Number);
const origin = `http://127.0.0.1:${port}`;
const now = () => performance.now() / 1000;
let moves = 0;

async function post(path, body) {
  const response = await fetch(`${origin}/games/counter/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

async function join(matchID, playerID) {
  const joined = await post(`${matchID}/join`, { playerID, playerName: playerID });
  return { playerID, credentials: joined.playerCredentials };
}

async function connect(matchID, { playerID, credentials }) {
  const socket = io(`${origin}/counter`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", matchID, playerID, credentials, 2);
  await new Promise((resolve) => socket.once("sync", resolve));
  return { socket, playerID, credentials };
}

async function newMatch() {
  const { matchID } = await post("create", { numPlayers: 2 });
  // Both join first: a connection rewrites the list of players, and could undo a join.
  const [first, second] = [await join(matchID, "0"), await join(matchID, "1")];
  return { matchID, players: [await connect(matchID, first), await connect(matchID, second)] };
}

function move(matchID, { socket, playerID, credentials }, stateID) {
  return new Promise((resolve) => {
    socket.on("update", function accepted(_, state) {
      if (state._stateID <= stateID) return;
      socket.off("update", accepted);
      resolve();
    });
    const payload = { type: "add", args: [], playerID, credentials };
    socket.emit("update", { type: "MAKE_MOVE", payload }, stateID, matchID, playerID);
  });
}

async function play({ matchID, players }, from, until, latencies) {
  for (let stateID = 0; now() < until; stateID += 1) {
    const sent = now();
    await move(matchID, players[stateID % 2], stateID);
    moves += 1;
    if (from <= now() && now() < until) latencies.push(now() - sent);
  }
}

async function main() {
  const tables = [];
  while (tables.length < matches) tables.push(await newMatch());
  const latencies = [];
  const from = now() + warmUp;
  await Promise.all(tables.map((table) => play(table, from, from + seconds, latencies)));
  process.stdout.write(JSON.stringify({ moves, latencies }), () => process.exit(0));
}

main();
