// Puts one kind of load on one server, and prints what it timed: node drive.js < plan.json
const { readFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { OurTable, PeerTable } = require("./tables");

const plan = JSON.parse(readFileSync(0));
const next = (emitter, event) => new Promise((resolve) => emitter.once(event, () => resolve(performance.now())));

const loads = {
  // Every game acts again as soon as its last action is accepted.
  async throughput(tables) {
    const started = performance.now();
    await Promise.all(
      tables.map(async (table) => {
        for (let count = 0; count < plan.actions; count++) await table.act();
      }),
    );
    return { per_second: (tables.length * plan.actions * 1000) / (performance.now() - started) };
  },

  // One action at a time, on a server that has finished with the last.
  async latency(tables) {
    const times = { update: [], redrawn: [] };
    for (const table of tables) {
      for (let count = 0; count < plan.actions; count++) {
        await sleep(30);
        const { opponent } = table;
        const updated = opponent && next(opponent, "update");
        const started = performance.now();
        const acted = table.act();
        if (updated) times.update.push((await updated) - started);
        if (opponent?.redraw) times.redrawn.push((await opponent.redraw(), performance.now() - started));
        await acted;
      }
    }
    return times;
  },

  // Each game acts once at each rate. Actions arrive at random, whether or not earlier ones have been answered.
  async crowd(tables) {
    const byRate = {};
    for (const rate of plan.rates) {
      const times = (byRate[rate] = { action: [], redrawn: [] });
      const pending = [];
      let due = performance.now();
      for (const table of tables) {
        due -= (Math.log(1 - Math.random()) * 1000) / rate;
        await sleep(Math.max(0, due - performance.now()));
        const { opponent } = table;
        const started = performance.now();
        if (opponent) pending.push(next(opponent, "redrawn").then((at) => times.redrawn.push(at - started)));
        pending.push(table.act().then(() => times.action.push(performance.now() - started)));
      }
      await Promise.all(pending);
    }
    return byRate;
  },
};

(async () => {
  const tables = [];
  for (const game of plan.games) tables.push(await new (plan.peer ? PeerTable : OurTable)().open(plan, game));
  process.stdout.write(JSON.stringify(await loads[plan.load](tables)), () => process.exit(0));
})();
