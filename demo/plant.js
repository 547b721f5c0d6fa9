import '../dist/shoptwin.js';

const [shop, form, message, help] = ['twin-shop', 'form', '.message', '#help'].map((selector) =>
  document.querySelector(selector),
);

form.addEventListener('submit', (event) => {
  event.preventDefault();
  const { feed, topic } = Object.fromEntries(new FormData(form));
  // A gateway sends its own model.
  Object.assign(shop, { model: topic ? '../examples/shop.json' : null, feed, topic, hidden: false });
});
shop.addEventListener('twin-connection', ({ detail: { connected } }) => {
  message.textContent = connected ? 'Connected.' : '';
  help.open = !connected;
});
