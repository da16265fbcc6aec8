import { once } from 'node:events';
import fs from 'node:fs';
import fsp from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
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
    for await (const line of lines(path)) {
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

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

function expect(size, result) {
  const actual = result.length ?? result;
  if (actual !== size) throw new Error(`Counted ${actual} instead of ${size}`);
}

function makeDirectory(path, files) {
  fs.mkdirSync(path, { recursive: true });
  for (let f = 0; f < files; f++) fs.writeFileSync(join(path, `f${f}`), '');
}

async function count(items, weigh = () => 1) {
  let total = 0;
  for await (const item of items) total += weigh(item);
  return total;
}

async function medianMillis(rounds, expected, round) {
  const times = [];
  while (times.length < rounds) {
    const start = performance.now();
    const count = await round();
    times.push(performance.now() - start);
    expect(expected, count);
  }
  return median(times);
}

const inScratch = (probe) => async () => {
  const { path, close } = scratch();
  try {
    return await probe(path);
  } finally {
    close();
  }
};

const chunks = (path) => count(fs.createReadStream(path), (chunk) => chunk.length);
const lines = (path) => createInterface({ input: fs.createReadStream(path), crlfDelay: Infinity });
const write = (out, data) => new Promise((resolve, reject) => out.write(data, (error) => (error ? reject(error) : resolve())));

async function replace(path, data) {
  const temporary = join(dirname(path), 'temporary');
  const [file, directory] = [await fsp.open(temporary, 'wx'), await fsp.open(dirname(path))];
  await file.writeFile(data);
  await file.sync();
  await fsp.rename(temporary, path);
  await directory.sync();
  await Promise.all([file.close(), directory.close()]);
}

// The scripts have the steps of their Java classes, in order. They end early at what the runtime lacks.

async function smallCalls(dir, time) {
  const [CALLS, FEW, ENTRIES] = [200, 20, 10];
  const [file, folder, missing] = ['file', 'folder', 'missing'].map((name) => join(dir, name));
  const text = `${'x'.repeat(63)}\n`.repeat(64);
  const bytes = Buffer.alloc(SMALL);
  const halves = [bytes.subarray(0, SMALL / 2), bytes.subarray(SMALL / 2)];
  const at = (kind, i) => `${dir}/${kind}${i}`;
  const each = (call) => time(call, CALLS);
  const gives = (size, call) => each(async (i) => expect(size, await call(i)));
  fs.writeFileSync(file, text);
  makeDirectory(folder, ENTRIES);

  await gives(SMALL, () => fsp.readFile(file));
  await gives(SMALL, () => fsp.readFile(file, 'utf8'));
  await gives(SMALL, () => chunks(file));
  await gives(64, () => count(lines(file)));
  await each((i) => fsp.writeFile(at('a', i), bytes));
  await each((i) => fsp.writeFile(at('b', i), text));
  await each((i) => fsp.appendFile(at('a', i), bytes));
  await each((i) => fsp.appendFile(at('b', i), text));
  await each((i) => fsp.truncate(at('a', i), SMALL));
  await each((i) => fsp.copyFile(file, at('c', i)));
  await each((i) => fsp.copyFile(file, at('d', i), fs.constants.COPYFILE_EXCL));
  await each((i) => fsp.cp(file, at('e', i)));
  await time((i) => replace(at('e', i), bytes), FEW);

  await gives(SMALL, async () => (await fsp.stat(file)).size);
  await gives(SMALL, async () => (await fsp.lstat(file)).size);
  await gives(-1, () => fsp.stat(missing).catch(() => -1));
  await gives(true, async () => (await fsp.statfs(file)).blocks > 0);
  await gives(true, () => new Promise((resolve) => fs.exists(file, resolve)));
  await each(() => fsp.access(file, fs.constants.R_OK));
  await each(() => fsp.chmod(file, 0o644));
  await each(() => fsp.chown(file, -1, -1));
  await each(() => fsp.lchown(file, -1, -1));
  await each(() => fsp.utimes(file, 1e9, 1e9));
  await each(() => fsp.lutimes(file, 1e9, 1e9));

  await each((i) => fsp.link(file, at('h', i)));
  await each((i) => fsp.symlink(file, at('s', i)));
  await gives(file.length, (i) => fsp.readlink(at('s', i)));
  await gives(true, async (i) => (await fsp.realpath(at('s', i))).endsWith('file'));
  await each((i) => fsp.rename(at('a', i), at('r', i)));
  await each((i) => fsp.unlink(at('r', i)));
  await each((i) => fsp.rm(at('b', i)));
  await each((i) => fsp.mkdir(at('m', i)));
  await each((i) => fsp.rmdir(at('m', i)));
  await time((i) => fsp.mkdir(`${at('m', i)}/a/b`, { recursive: true }), FEW);
  await time(() => fsp.mkdtemp(join(dir, 't')), FEW);

  await gives(ENTRIES, () => fsp.readdir(folder));
  await gives(ENTRIES, () => fsp.readdir(folder, { withFileTypes: true }));
  await gives(ENTRIES, async () => count(await fsp.opendir(folder)));
  await gives(ENTRIES, () => fsp.readdir(folder, { recursive: true }));
  await gives(ENTRIES, () => fsp.readdir(folder, { recursive: true, withFileTypes: true }));

  await each(async () => (await fsp.open(file)).close());
  await each(async () => {
    const reader = await fsp.open(file);
    expect(SMALL, await reader.readFile());
    await reader.close();
  });
  const handle = await fsp.open(at('c', 0), 'r+');
  await gives(SMALL, async () => (await handle.read(bytes, 0, SMALL, 0)).bytesRead);
  await gives(SMALL, async () => (await handle.readv(halves, 0)).bytesRead);
  await gives(SMALL, async () => (await handle.write(bytes, 0, SMALL, 0)).bytesWritten);
  await gives(SMALL, async () => (await handle.writev(halves, 0)).bytesWritten);
  await gives(SMALL, async () => (await handle.stat()).size);
  await each((i) => handle.truncate(SMALL - 1 - i));
  await each(() => handle.chmod(0o644));
  await each(() => handle.chown(-1, -1));
  await each(() => handle.utimes(1e9, 1e9));
  await time(() => handle.sync(), FEW);
  await time(() => handle.datasync(), FEW);
  await handle.close();

  await each((i) => finished(fs.createWriteStream(at('k', i)).end(bytes)));
  const appender = await fsp.open(at('d', 0), 'a');
  const sink = appender.createWriteStream();
  await each(() => write(sink, bytes));
  await time(() => appender.sync(), FEW);
  await finished(sink.end());

  for (const recursive of [false, true]) {
    await time(async () => {
      const watcher = fs.watch(folder, { recursive });
      const changed = once(watcher, 'change');
      fs.appendFileSync(join(folder, 'f0'), 'x');
      await changed;
      watcher.close();
    }, FEW);
  }
  if (fsp.glob) await gives(ENTRIES, () => count(fsp.glob('f*', { cwd: folder })));
}

async function largeCalls(dir, time, bytes, text) {
  const [file, textFile, copy] = ['file', 'text', 'copy'].map((name) => join(dir, name));
  const size = bytes.length;
  const halves = [bytes.subarray(0, size / 2), bytes.subarray(size / 2)];
  const whole = (call) => time(async () => expect(size, await call()));
  await time(() => fsp.writeFile(file, bytes));
  await time(() => fsp.writeFile(textFile, text));
  await whole(() => fsp.readFile(file));
  await whole(() => fsp.readFile(textFile, 'utf8'));
  await whole(() => chunks(file));
  await whole(async () => 64 * (await count(lines(textFile))));
  await time(() => fsp.copyFile(file, copy));
  await time(() => fsp.appendFile(file, bytes));
  await time(() => fsp.truncate(file, size));
  const handle = await fsp.open(join(dir, 'opened'), 'w+');
  await whole(async () => (await handle.write(bytes, 0, size, 0)).bytesWritten);
  await whole(async () => (await handle.writev(halves, 0)).bytesWritten);
  await whole(async () => (await handle.read(bytes, 0, size, 0)).bytesRead);
  await whole(async () => (await handle.readv(halves, 0)).bytesRead);
  await whole(() => handle.readFile());
  await handle.close();
  await time(async () => {
    const out = fs.createWriteStream(join(dir, 'sunk'));
    const block = bytes.subarray(0, 1 << 16);
    for (let i = 0; i < size / block.length; i++) if (!out.write(block)) await once(out, 'drain');
    await finished(out.end());
  });
  await time(() => replace(copy, bytes));
}

async function growingCalls(dir, time, scale) {
  const [files, depth, chars, writes, watched, alternatives, stars] = [300, 40, 1e6, 500, 200, 50, 2].map((n) => n * scale);
  const [wide, deep, copy, line, queued, fixed] = ['wide', 'deep', 'copy', 'line', 'queued', 'fixed'].map((name) => join(dir, name));
  const gives = (size, call) => time(async () => expect(size, await call()));
  const tree = async (root, entries) => {
    await gives(entries, () => fsp.readdir(root, { recursive: true }));
    await time(() => fsp.cp(root, copy, { recursive: true }));
    await time(() => fsp.rm(copy, { recursive: true }));
  };
  makeDirectory(wide, files);
  await gives(files, () => fsp.readdir(wide));
  await gives(files, () => fsp.readdir(wide, { withFileTypes: true }));
  await gives(files, async () => count(await fsp.opendir(wide)));
  await tree(wide, files);
  await time(() => fsp.mkdir(join(deep, 'd/'.repeat(depth)), { recursive: true }));
  await tree(deep, depth);

  fs.writeFileSync(line, 'x'.repeat(chars));
  await gives(chars, () => count(lines(line), (text) => text.length));

  const allAtOnce = (start) => Promise.all(Array.from({ length: writes }, start));
  await time(() => allAtOnce(() => fsp.appendFile(queued, RECORD)));
  await time(async () => {
    const handle = await fsp.open(queued, 'a');
    await allAtOnce(() => handle.write(RECORD));
    await handle.close();
  });
  expect(2 * writes * RECORD.length, fs.statSync(queued).size);

  await time(async () => {
    const watchers = Array.from({ length: watched }, (_, i) => fs.watch(join(wide, `f${i}`)));
    for (const [i, watcher] of watchers.entries()) {
      const changed = once(watcher, 'change');
      fs.appendFileSync(join(wide, `f${i}`), RECORD);
      await changed;
    }
    for (const watcher of watchers) watcher.close();
  });

  if (!fsp.glob) return;
  const glob = (cwd, pattern, matches) => gives(matches, () => count(fsp.glob(pattern, { cwd })));
  await glob(wide, '**/f*', files);
  await glob(deep, '**/d/**/d', depth - 1);
  makeDirectory(fixed, 500);
  await glob(fixed, `**/{${Array.from({ length: alternatives }, (_, i) => `f${i}`)}}`, alternatives);
  await glob(fixed, `**/${'*f'.repeat(stars)}`, 0);
}

/** Plays a script in a fresh directory, and returns the milliseconds a call of each step. */
const play = (script, ...settings) =>
  inScratch(async (dir) => {
    const times = [];
    const time = async (call, calls = 1) => {
      const start = performance.now();
      for (let i = 0; i < calls; i++) await call(i);
      times.push((performance.now() - start) / calls);
    };
    fs.mkdirSync(dir);
    await script(dir, time, ...settings);
    return times;
  })();

/** Repeats the round for this long, and gives each figure's median over the later rounds. */
async function medians(millis, round) {
  const rounds = [];
  for (const start = performance.now(); rounds.length < 2 || performance.now() - start < millis; ) rounds.push(await round());
  const warm = rounds.slice(rounds.length >> 1);
  return warm[0].map((_, step) => median(warm.map((times) => times[step])));
}

export const probes = {
  'read-stream': inScratch(async (path) => {
    const block = Buffer.alloc(1 << 20);
    for (let i = 0; i < 1024; i++) fs.appendFileSync(path, block);
    const stream = () => chunks(path);
    const refill = async () => {
      const handle = await fsp.open(path);
      let total = 0;
      for (let count; (count = (await handle.read(block, 0, block.length, null)).bytesRead) > 0; ) total += count;
      await handle.close();
      return total;
    };
    await medianMillis(5, 1 << 30, stream);
    return [await medianMillis(11, 1 << 30, stream), await medianMillis(11, 1 << 30, refill)];
  }),
  tree: inScratch(async (root) => {
    for (let d = 0; d < 1000; d++) makeDirectory(join(root, `d${d}`), 100);
    const walk = async () =>
      (await fsp.readdir(root, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile()).length;
    const remove = async () => {
      await fsp.rm(root, { recursive: true });
      return fs.existsSync(root);
    };
    return [await medianMillis(7, 100_000, walk), await medianMillis(1, false, remove)];
  }),
  'file-small': async () => (await medians(4000, () => play(smallCalls))).map((millis) => millis * 1000),
  'file-large': () => {
    const [bytes, text] = [Buffer.alloc(16 << 20, 1), `${'x'.repeat(63)}\n`.repeat(1 << 18)];
    return medians(3000, () => play(largeCalls, bytes, text));
  },
  'file-growth': async () => {
    const times = await medians(5000, async () => [...(await play(growingCalls, 1)), ...(await play(growingCalls, 10))]);
    return times.slice(times.length / 2).flatMap((large, step) => [large, large / times[step]]);
  },
};
