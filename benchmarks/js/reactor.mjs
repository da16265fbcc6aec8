// The two measured routes of the HTTP sample, on Node's http. HttpLoad.java has the same load for the JVM.
import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';

const large = Buffer.alloc(50_000);
const millisPer = { us: 0.001, ms: 1, s: 1000 };

/** Returns the microseconds per request and the milliseconds at p99. */
async function wrk(url, seconds) {
  const { stdout } = await promisify(execFile)('wrk', ['-t1', '-c64', `-d${seconds}s`, '--timeout', '10s', '--latency', url]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`wrk reports failures:\n${stdout}`);
  const [, p99, unit, rate] = /99%\s+([\d.]+)(us|ms|s).*Requests\/sec:\s+([\d.]+)/s.exec(stdout);
  return [1e6 / rate, p99 * millisPer[unit]];
}

export const probes = {
  async http() {
    if (spawnSync('wrk', ['--version']).error) return [];
    const hits = new Map();
    const server = createServer(({ url }, response) => {
      hits.set(url, (hits.get(url) ?? 0) + 1);
      response.end(url === '/hello' ? `Hello, visitor ${hits.get(url)}\n` : large);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const figures = [];
    for (const route of ['/hello', '/cached']) {
      const url = `http://127.0.0.1:${server.address().port}${route}`;
      await wrk(url, route === '/hello' ? 4 : 1); // the warm-up
      figures.push(...(await wrk(url, 3)));
    }
    return figures;
  },
};
