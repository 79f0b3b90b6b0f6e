// The peer: boardgame.io on PostgreSQL, with a game that has units but no rules.
// node peer-server.js <file of units> <Sequelize options as JSON>
const { readFileSync } = require("node:fs");
const { Origins, Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const units = JSON.parse(readFileSync(process.argv[2]));
const game = {
  name: "skirmish",
  setup: () => ({ units }),
  // Undo would keep further copies of the state in every row.
  disableUndo: true,
  turn: { maxMoves: 1 },
  moves: {
    move: ({ G, random }, unit, to) => {
      G.units[unit].at = to;
      G.units[unit].rolled = random.D6();
    },
  },
};

const db = new PostgresStore({ ...JSON.parse(process.argv[3]), logging: false, pool: { max: 40 } });
const server = Server({ games: [game], db, origins: [Origins.LOCALHOST] });
// Server.run would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, done) => listen(port, "127.0.0.1", done);
server.run(0).then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));
