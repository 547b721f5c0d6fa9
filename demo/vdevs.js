import '../dist/shoptwin.js';

const workbench = document.querySelector('twin-vdevs');
const example = document.getElementById('example');

example.addEventListener('change', () => (workbench.src = `../examples/${example.value}.vdevs`));
