import sirv from 'sirv';
import { once } from 'node:events';
import { createServer } from 'node:http';

const files = sirv('.', { dev: true });

/** Serves the built package, the demo and the examples on loopback. `intercept` may answer a request first. */
export async function serve({ port = 0, intercept = () => false } = {}) {
  const server = createServer((request, response) => {
    if (intercept(request, response)) return;
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/') response.writeHead(302, { location: '/demo/' }).end();
    else if (/^\/(demo|dist|examples)\/[\w./-]*$/.test(pathname))
      files(Object.assign(request, { url: pathname }), response);
    else response.writeHead(404).end();
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}
