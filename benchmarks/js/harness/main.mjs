// Measures one workload or probe of a suite, and prints its numbers on one line.
// It prints nothing when the suite does not have it.
import { existsSync } from 'node:fs';
import { pollute } from './pollute.mjs';

const [kind, suiteName, name, ...settings] = process.argv.slice(2);
const file = new URL(`../${suiteName}.mjs`, import.meta.url);
const suite = existsSync(file) ? await import(file.href) : {};

/** Runs whole batches for at least this long, and returns the nanoseconds per operation. */
async function round(run, operations, millis) {
  const start = performance.now();
  let batches = 0;
  let elapsed;
  do {
    const completed = await run(operations);
    if (completed !== operations) throw new Error(`Completed ${completed} operations of ${operations}`);
    batches++;
    elapsed = performance.now() - start;
  } while (elapsed < millis);
  return (elapsed * 1e6) / (batches * operations);
}

/** A workload is `async (operations) => completed`, or `{ async open() }` that gives `{ run, close }`. */
async function time(workload, [operations, warmUpMillis, rounds, roundMillis, polluted]) {
  if (polluted) await pollute();
  const { run, close } = workload.open ? await workload.open() : { run: workload };
  try {
    await round(run, operations, warmUpMillis);
    const times = [];
    while (times.length < rounds) times.push(await round(run, operations, roundMillis));
    return times;
  } finally {
    await close?.();
  }
}

const chosen = (kind === 'probe' ? suite.probes : suite.workloads)?.[name];
if (chosen) {
  const numbers = kind === 'probe' ? await chosen() : await time(chosen, settings.map((text) => JSON.parse(text)));
  // Exits outright, so that a handle left open cannot hold up the run.
  process.stdout.write(`${numbers.join(' ')}\n`, () => process.exit());
}
