// The far side of the message workloads.
const { parentPort, workerData } = require('node:worker_threads');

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
};
roles[workerData]();
