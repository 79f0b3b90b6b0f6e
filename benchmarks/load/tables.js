// A game in play on either server, with both players connected. `act()` plays its next action.
const http = require("node:http");
const { EventEmitter, once } = require("node:events");
const { io } = require("socket.io-client");

// A connection is dropped here before the server would drop it, so that no request meets a closing one.
const agent = new http.Agent({ keepAlive: true, timeout: 2000 });

function request(url, headers = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    const options = body ? { method: "POST", headers: { ...headers, "content-type": "application/json" } } : { headers };
    const sent = http.request(url, { agent, ...options }, (reply) => {
      const chunks = [];
      reply.on("data", (chunk) => chunks.push(chunk));
      reply.on("end", () => {
        const whole = Buffer.concat(chunks);
        reply.statusCode === 200 ? resolve(whole) : reject(new Error(`${url}: ${reply.statusCode} ${whole}`));
      });
    });
    sent.on("error", reject).end(body && JSON.stringify(body));
  });
}

// An open battle page: it follows the stream and, if `redraws`, fetches the table on each change as a browser does.
class Page extends EventEmitter {
  async open(address, cookie, redraws) {
    const headers = { cookie: `sandtable=${cookie}`, "accept-encoding": "gzip" };
    const [stream] = await once(http.get(`${address}/stream`, { headers, agent: false }), "response");
    if (stream.statusCode !== 200) throw new Error(`A stream was refused with ${stream.statusCode}`);
    stream.on("data", (chunk) => chunk.includes("event: changed") && this.emit("update"));
    stream.on("close", () => {
      throw new Error("A stream was closed");
    });
    await once(this, "update");
    this.redraw = () => request(`${address}/table`, headers).then(() => this.emit("redrawn"));
    if (redraws) {
      // A page that is open has been drawn once.
      await this.redraw();
      this.on("update", this.redraw);
    }
    return this;
  }
}

class OurTable {
  async open({ url, scripts, redraws }, game) {
    Object.assign(this, { url, game, script: scripts[game.script], played: game.played, pages: [] });
    for (const [seat, cookie] of game.pages) {
      this.pages.push(Object.assign(await new Page().open(`${url}/games/${game.id}`, cookie, redraws), { seat }));
    }
    return this;
  }

  // The page of whoever does not make the next action, unless that action is a secret from them.
  get opponent() {
    const { seat, seen } = this.script[this.played];
    return seen ? this.pages.find((page) => page.seat !== seat) : null;
  }

  act() {
    const { seat, version, action } = this.script[this.played++];
    const headers = { authorization: `Bearer ${this.game.tokens[seat]}` };
    return request(`${this.url}/api/v1/games/${this.game.id}/actions`, headers, { version, action });
  }
}

class PeerTable {
  async open({ url }) {
    const lobby = async (path, body) => JSON.parse(await request(`${url}/games/skirmish/${path}`, {}, body));
    const { matchID } = await lobby("create", { numPlayers: 2 });
    Object.assign(this, { matchID, played: 0, players: [] });
    // Both join first: connecting rewrites the list of players, and could lose a join made meanwhile.
    const joined = [];
    for (const id of ["0", "1"]) joined.push(await lobby(`${matchID}/join`, { playerID: id, playerName: id }));
    for (const { playerID: id, playerCredentials } of joined) {
      const socket = io(`${url}/skirmish`, { transports: ["websocket"], forceNew: true });
      socket.emit("sync", matchID, id, playerCredentials, 2);
      const { state } = await new Promise((resolve) => socket.once("sync", (_, synced) => resolve(synced)));
      this.units = Object.keys(state.G.units);
      this.players.push({ id, socket, credentials: playerCredentials });
    }
    return this;
  }

  get opponent() {
    return this.players[(this.played + 1) % 2].socket;
  }

  act() {
    const number = this.played++;
    const { id, socket, credentials } = this.players[number % 2];
    const args = [this.units[number % this.units.length], [number % 48, number % 36]];
    const move = { type: "MAKE_MOVE", payload: { type: "move", args, playerID: id, credentials } };
    return new Promise((resolve) => {
      const accepted = (_, state) => state._stateID > number && resolve(socket.off("update", accepted));
      socket.on("update", accepted).emit("update", move, number, this.matchID, id);
    });
  }
}

module.exports = { OurTable, PeerTable };
