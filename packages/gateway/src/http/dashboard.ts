/** The ready page. It holds nothing of the shop or of the token, so it needs no token itself. */
export const POLICY = [
  "default-src 'self'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const PAGE = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>shoptwin</title>
    <link rel="stylesheet" href="/dashboard.css" />
    <script type="module" src="/dashboard.js"></script>
  </head>
  <body>
    <main>
      <h1>shoptwin</h1>
      <twin-shop model="/api/model" feed="/api/stream">
        <twin-scene></twin-scene>
        <twin-kanban></twin-kanban>
        <twin-forecast every="60"></twin-forecast>
        <twin-gantt></twin-gantt>
      </twin-shop>
    </main>
  </body>
</html>
`;

const STYLE = `:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
main { max-width: 100rem; margin: auto; padding: 0 0.5rem 1rem; }
h1 { font-size: 1.25rem; }
twin-shop { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; }
`;

/** The tags are loaded last, so that their first requests have the token. */
const SCRIPT = `const shop = document.querySelector('twin-shop');
const token = new URLSearchParams(location.search).get('token');
for (const name of token ? ['model', 'feed'] : [])
  shop.setAttribute(name, shop.getAttribute(name) + '?' + new URLSearchParams({ token }));
const model = fetch(shop.getAttribute('model')).then((response) => response.json());
await import('/dist/shoptwin.js');
const { name, error } = await model;
document.title = document.querySelector('h1').textContent = error ?? name ?? document.title;
`;

export const DASHBOARD = new Map([
  ['/', { type: 'text/html', text: PAGE }],
  ['/dashboard.css', { type: 'text/css', text: STYLE }],
  ['/dashboard.js', { type: 'text/javascript', text: SCRIPT }],
  ['/favicon.ico', { type: 'image/svg+xml', text: '<svg xmlns="http://www.w3.org/2000/svg"/>' }],
]);
