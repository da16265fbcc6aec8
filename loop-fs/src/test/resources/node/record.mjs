// Records what Node does for every operation on every kind of path. NodeTableTest replays the table.
//   node record.mjs > answers.tsv
// Columns: operation, paths, outcome, and how the tree changed.
import fs from 'node:fs';
import fsp from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const KINDS = ['missing', 'missing/x', 'file', 'empty', 'full', 'link', 'dirlink', 'dangling', 'cycle', 'file/x', 'LONG'];
const TIME = 1_000_000_000;
const nothing = () => undefined;
const typeOf = (entry) => (entry.isFile() ? 'FILE' : entry.isDirectory() ? 'DIRECTORY' : 'SYMBOLIC_LINK');
const opening = (flags) => async (path) => (await fsp.open(path, flags)).close();

async function drain(iterable, show) {
  const items = [];
  for await (const item of iterable) items.push(show(item));
  return items.sort().join();
}

const single = {
  access: (path) => fsp.access(path),
  exists: async (path) => fs.existsSync(path),
  appendFile: (path) => fsp.appendFile(path, 'new'),
  writeFile: (path) => fsp.writeFile(path, 'new'),
  readFile: (path) => fsp.readFile(path, 'utf8'),
  chunks: (path) => drain(fs.createReadStream(path), String),
  truncate: (path) => fsp.truncate(path, 2),
  chmod: (path) => fsp.chmod(path, 0o700),
  chown: (path) => fsp.chown(path, process.getuid(), process.getgid()),
  lchown: (path) => fsp.lchown(path, process.getuid(), process.getgid()),
  utimes: (path) => fsp.utimes(path, TIME, TIME),
  lutimes: (path) => fsp.lutimes(path, TIME, TIME),
  stat: (path) => fsp.stat(path).then(typeOf),
  lstat: (path) => fsp.lstat(path).then(typeOf),
  statfs: (path) => fsp.statfs(path).then(nothing),
  mkdir: (path) => fsp.mkdir(path),
  mkdirRecursive: (path) => fsp.mkdir(path, { recursive: true }),
  mkdtemp: (path) => fsp.mkdtemp(path).then(fsp.rmdir),
  ...Object.fromEntries(['r', 'r+', 'w', 'w+', 'wx', 'a', 'a+', 'ax'].map((flags) => [`open ${flags}`, opening(flags)])),
  opendir: async (path) => drain(await fsp.opendir(path), (entry) => entry.name),
  readdir: (path) => fsp.readdir(path),
  readdirWithTypes: async (path) => (await fsp.readdir(path, { withFileTypes: true })).map(typeOf),
  readdirRecursive: async (path) => (await fsp.readdir(path, { recursive: true })).sort(),
  readlink: (path) => fsp.readlink(path),
  realpath: (path) => fsp.realpath(path),
  rm: (path) => fsp.rm(path),
  'rm force': (path) => fsp.rm(path, { force: true }),
  'rm recursive': (path) => fsp.rm(path, { recursive: true }),
  rmdir: (path) => fsp.rmdir(path),
  symlink: (path) => fsp.symlink('target', path),
  unlink: (path) => fsp.unlink(path),
  watch: async (path) => fs.watch(path).close(),
};

const pairs = {
  rename: fsp.rename,
  link: fsp.link,
  copyFile: fsp.copyFile,
  copyFileExclusive: (from, to) => fsp.copyFile(from, to, fs.constants.COPYFILE_EXCL),
  cp: (from, to) => fsp.cp(from, to),
  'cp recursive': (from, to) => fsp.cp(from, to, { recursive: true }),
  'cp dereference': (from, to) => fsp.cp(from, to, { recursive: true, dereference: true }),
  'cp skip': (from, to) => fsp.cp(from, to, { recursive: true, force: false }),
  'cp error': (from, to) => fsp.cp(from, to, { recursive: true, force: false, errorOnExist: true }),
};

function plant(root, side) {
  const at = (name) => join(root, side, name);
  for (const name of ['', 'empty', 'full', 'full/sub']) {
    fs.mkdirSync(at(name));
    fs.chmodSync(at(name), 0o755);
  }
  for (const name of ['file', 'full/inner', 'full/sub/deep']) {
    fs.writeFileSync(at(name), `${side}-text`);
    fs.chmodSync(at(name), side === 'a' ? 0o640 : 0o604);
  }
  for (const [name, target] of [['link', 'file'], ['dirlink', 'full'], ['dangling', 'nowhere'], ['cycle', 'cycle']]) {
    fs.symlinkSync(target, at(name));
  }
}

// The modes that the umask decides are left out.
function snapshot(root, name = '', lines = new Set()) {
  for (const child of fs.readdirSync(join(root, name)).map((child) => join(name, child))) {
    const path = join(root, child);
    const stats = fs.lstatSync(path);
    const mode = [0o640, 0o604, 0o700].includes(stats.mode & 0o777) ? ` ${(stats.mode & 0o777).toString(8)}` : '';
    const aged = stats.mtimeMs === TIME * 1000 ? ' aged' : '';
    const content = stats.isFile() ? `=${fs.readFileSync(path)}` : stats.isDirectory() ? '/' : `->${fs.readlinkSync(path)}`;
    lines.add(child + content + mode + aged);
    if (stats.isDirectory()) snapshot(root, child, lines);
  }
  return lines;
}

function describe(error) {
  if (error.code.startsWith('ERR_')) return error.code;
  const path = error.syscall === 'mkdtemp' ? undefined : error.path;
  return [error.code, error.syscall, path, error.dest].filter(Boolean).join(' ');
}

async function record(name, operation, ...paths) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'record')));
  plant(root, 'a');
  plant(root, 'b');
  const before = snapshot(root);
  const outcome = await operation(...paths.map((path) => `${root}/${path.replace('LONG', 'x'.repeat(256))}`)).then(
    (value) => `ok ${value ?? ''}`.trim(),
    describe,
  );
  const after = snapshot(root);
  const only = (sign, lines, others) => [...lines].filter((line) => !others.has(line)).sort().map((line) => sign + line);
  const change = [...only('-', before, after), ...only('+', after, before)].join('; ') || 'unchanged';
  const row = [name, paths.join(' '), outcome, change].join('\t');
  console.log(row.replaceAll(`${root}/`, '$/').replaceAll('x'.repeat(256), 'LONG'));
  fs.rmSync(root, { recursive: true });
}

process.umask(0o022);
console.log(`# Node ${process.version} on ${process.platform}`);
for (const [name, operation] of Object.entries(single)) {
  for (const kind of KINDS) await record(name, operation, `a/${kind}`);
}
await record('rmdir', single.rmdir, 'a/empty/.');
for (const [name, operation] of Object.entries(pairs)) {
  for (const from of KINDS) for (const to of KINDS) await record(name, operation, `a/${from}`, `b/${to}`);
  for (const paths of ['a/file a/file', 'a/file a/link', 'a/full a/full', 'a/full a/full/sub/x', 'a/full a/dirlink/x']) {
    await record(name, operation, ...paths.split(' '));
  }
}
