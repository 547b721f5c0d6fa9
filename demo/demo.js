import '../dist/shoptwin.js';

const HOUR = 3_600_000;
const shop = document.querySelector('twin-shop');
const [speed, breakdown, rush] = ['speed', 'break', 'rush'].map((id) => document.getElementById(id));

// The example shop, with due dates for new jobs and a repair time for M3, so that there is something to forecast.
const model = await (await fetch('../examples/shop.json')).json();
for (const product of model.products) product.dueAfter = 5;
model.machines.find(({ id }) => id === 'M3').failures = {
  between: { type: 'exponential', mean: 200 },
  repair: { type: 'lognormal', mean: 2, sd: 1 },
};
Object.assign(shop, { model, state: '../examples/shop-state.json' });

let state;
shop.addEventListener('twin-change', ({ detail }) => {
  state = detail;
  breakdown.disabled = rush.disabled = false;
  breakdown.textContent = isDown() ? 'Repair M3' : 'Break M3';
});

function isDown() {
  return state.machines.M3?.status === 'down';
}

speed.addEventListener('change', () => (shop.speed = Number(speed.value)));

breakdown.addEventListener('click', () =>
  shop.push({ type: isDown() ? 'up' : 'down', at: state.at, machine: 'M3' }),
);

let rushOrders = 0;
rush.addEventListener('click', () => {
  const due = new Date(Date.parse(state.at) + 3 * HOUR).toISOString();
  shop.push({ type: 'released', at: state.at, job: `RUSH${++rushOrders}`, product: 'D', priority: 1, due });
});
