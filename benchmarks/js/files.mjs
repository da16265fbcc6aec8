import { once } from 'node:events';
import fs from 'node:fs';
import fsp from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { finished } from 'node:stream/promises';
import { concurrently } from './harness/shapes.mjs';

const SMALL = 4096;
const LINES = 100_000;
const RECORD = Buffer.alloc(100);

const logLine = (i) =>
  `2026-01-01T00:00:00Z INFO request ${i} served for ${i % 50 === 0 ? 'Zoë' : 'Zoe'}${'.'.repeat(i % 40)}\n`;

function scratch() {
  const directory = fs.mkdtempSync(join(tmpdir(), 'loomloop-benchmark'));
  return { path: join(directory, 'subject'), close: () => fs.rmSync(directory, { recursive: true }) };
}

const onFile = (content, run) => ({
  async open() {
    const { path, close } = scratch();
    fs.writeFileSync(path, content());
    return { run: (operations) => run(path, operations), close };
  },
});
const onSmall = (run) => onFile(() => Buffer.alloc(SMALL), run);
const onLog = (run) => onFile(() => Array.from({ length: LINES }, (_, i) => logLine(i)).join(''), run);

const repeat = (operation, isRight) => async (path, operations) => {
  let completed = 0;
  for (let i = 0; i < operations; i++) if (isRight(await operation(path))) completed++;
  return completed;
};
const read = repeat((path) => fsp.readFile(path), (bytes) => bytes.length === SMALL);

export const workloads = {
  'read-serial': onSmall(read),
  'read-concurrent': onSmall((path, operations) => concurrently(64, operations, (share) => read(path, share))),
  stat: onSmall(repeat((path) => fsp.stat(path), (stats) => stats.size === SMALL)),
  'append-small': onSmall(repeat((path) => fsp.appendFile(path, RECORD), (result) => !result)),
  'write-small': onSmall(repeat((path) => fsp.writeFile(path, RECORD), (result) => !result)),
  'read-lines': onLog(async (path) => {
    let count = 0;
    for await (const line of createInterface({ input: fs.createReadStream(path), crlfDelay: Infinity })) {
      if (line[0] === '2') count++;
    }
    return count;
  }),
  'write-lines': onLog(async (path) => {
    const line = logLine(21);
    await fsp.unlink(path);
    const out = fs.createWriteStream(path);
    for (let i = 0; i < LINES; i++) if (!out.write(line)) await once(out, 'drain');
    await finished(out.end());
    return (await fsp.stat(path)).size / line.length;
  }),
};

async function medianMillis(rounds, expected, round) {
  const times = [];
  while (times.length < rounds) {
    const start = performance.now();
    const count = await round();
    times.push(performance.now() - start);
    if (count !== expected) throw new Error(`Counted ${count} instead of ${expected}`);
  }
  return times.sort((a, b) => a - b)[rounds >> 1];
}

const inScratch = (probe) => async () => {
  const { path, close } = scratch();
  try {
    return await probe(path);
  } finally {
    close();
  }
};

export const probes = {
  'read-stream': inScratch(async (path) => {
    const block = Buffer.alloc(1 << 20);
    for (let i = 0; i < 1024; i++) fs.appendFileSync(path, block);
    const stream = async () => {
      let total = 0;
      for await (const chunk of fs.createReadStream(path)) total += chunk.length;
      return total;
    };
    const refill = async () => {
      const handle = await fsp.open(path);
      let total = 0;
      for (let count; (count = (await handle.read(block, 0, block.length, null)).bytesRead) > 0; ) total += count;
      await handle.close();
      return total;
    };
    return [await medianMillis(11, 1 << 30, stream), await medianMillis(11, 1 << 30, refill)];
  }),
  tree: inScratch(async (root) => {
    for (let d = 0; d < 1000; d++) {
      fs.mkdirSync(join(root, `d${d}`), { recursive: true });
      for (let f = 0; f < 100; f++) fs.writeFileSync(join(root, `d${d}`, `f${f}`), '');
    }
    const walk = async () =>
      (await fsp.readdir(root, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile()).length;
    const remove = async () => {
      await fsp.rm(root, { recursive: true });
      return fs.existsSync(root);
    };
    return [await medianMillis(7, 100_000, walk), await medianMillis(1, false, remove)];
  }),
};
