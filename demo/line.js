import '../dist/shoptwin.js';

const [shop, example] = ['twin-shop', '#example'].map((selector) => document.querySelector(selector));

example.addEventListener('change', () => (shop.model = example.value));
