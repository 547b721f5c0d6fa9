/** A real Mosquitto and a real Redis, each on loopback, with a port and a folder of its own. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { findServer } from '../scripts/servers.js';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** It can be stopped, by any signal, and started again with the same port and data. */
async function serve(name, args, ready) {
  let child;
  const start = () =>
    new Promise((resolve, reject) => {
      let output = '';
      child = spawn(findServer(name), args);
      const read = (text) => ready.test((output = (output + text).slice(-4000))) && resolve();
      child.stdout.on('data', read);
      child.stderr.on('data', read);
      child.once('exit', () => reject(new Error(`${name} ended: ${output}`)));
    });
  const stop = async (signal = 'SIGTERM') => child.kill(signal) && (await once(child, 'exit'));
  await start();
  return { start, stop };
}

/** `more` is further lines of its configuration, which follow the plain listener's. */
export async function startMosquitto(more = 'allow_anonymous true') {
  const folder = mkdtempSync(join(tmpdir(), 'mosquitto-'));
  const [port, socketPort] = [await freePort(), await freePort()];
  const lines = [
    `user ${userInfo().username}`,
    `persistence true\npersistence_location ${folder}/\nmax_queued_messages 0`,
    `listener ${socketPort} 127.0.0.1\nprotocol websockets\nsocket_domain ipv4`,
    `listener ${port} 127.0.0.1`,
    more,
  ];
  writeFileSync(join(folder, 'mosquitto.conf'), `${lines.join('\n')}\n`);
  const server = await serve('mosquitto', ['-c', join(folder, 'mosquitto.conf')], /running/);
  return { ...server, port, url: `mqtt://127.0.0.1:${port}`, socketUrl: `ws://127.0.0.1:${socketPort}` };
}

/** `settings` for Mosquitto that need a password, and add a listener with TLS whose clients must have its certificate. */
export async function secureListener() {
  const folder = mkdtempSync(join(tmpdir(), 'tls-'));
  const [certFile, keyFile, passwords] = ['cert.pem', 'key.pem', 'passwords'].map((name) =>
    join(folder, name),
  );
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-out', certFile, '-keyout', keyFile], { stdio: 'ignore' });
  const [username, password, port] = ['twin', 'p@ss:word', await freePort()];
  execFileSync(findServer('mosquitto_passwd'), ['-b', '-c', passwords, username, password]);
  const settings =
    `password_file ${passwords}\nlistener ${port} 127.0.0.1\nrequire_certificate true\n` +
    `cafile ${certFile}\ncertfile ${certFile}\nkeyfile ${keyFile}`;
  return { settings, port, username, password, certFile, keyFile };
}

/** `more` is further arguments. */
export async function startRedis(more = []) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'redis-')), await freePort()];
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--dir', folder, '--save', '', ...more];
  return {
    ...(await serve('redis-server', args, /Ready to accept/)),
    port,
    url: `redis://127.0.0.1:${port}`,
  };
}
