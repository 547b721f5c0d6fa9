import '../dist/shoptwin.js';

const [shop, scene, skin, breakdown] = ['twin-shop', 'twin-scene', '#skin', '#break'].map((selector) =>
  document.querySelector(selector),
);

skin.addEventListener('change', () => (scene.skin = skin.value));

let state;
const isDown = () => state.machines.Mill?.status === 'down';
shop.addEventListener('twin-change', ({ detail }) => {
  state = detail;
  breakdown.disabled = false;
  breakdown.textContent = isDown() ? 'Repair the mill' : 'Break the mill';
});
breakdown.addEventListener('click', () =>
  shop.push({ type: isDown() ? 'up' : 'down', at: state.at, machine: 'Mill' }),
);
