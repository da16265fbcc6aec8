// The far side of the message workloads.
const { parentPort, workerData } = require('node:worker_threads');
const { pass, waitWhile } = require('./turns.cjs');

let count = 0;
const roles = {
  ready: () => parentPort.postMessage('ready'),
  echo: () => parentPort.on('message', (tick) => parentPort.postMessage(tick)),
  count: () =>
    parentPort.on('message', (tick) => {
      count++;
      if (tick.left === 0) {
        parentPort.postMessage(count);
        count = 0;
      }
    }),
  giveBack: () => parentPort.on('message', (buffer) => parentPort.postMessage(buffer, [buffer])),
  reply: () =>
    parentPort.on('message', (port) => {
      port.postMessage(1);
      port.close();
    }),
  turns: () =>
    parentPort.on('message', ({ cell, trips }) => {
      for (let i = 0; i < trips; i++) {
        waitWhile(cell, 0);
        pass(cell, 0);
      }
    }),
};
roles[workerData]();
