import { chromeLauncher } from '@web/test-runner-chrome';
import { CHROMIUM_FLAGS, findChromium } from './scripts/chromium.js';

export default {
  files: 'test/tags/*.test.js',
  nodeResolve: true,
  // On Linux the runner listens on every interface when it is given localhost or 127.0.0.1.
  hostname: process.platform === 'linux' ? '127.0.0.2' : 'localhost',
  // Animation frames stop in a background tab.
  concurrency: 1,
  testFramework: { config: { timeout: 60_000 } },
  testsFinishTimeout: 600_000,
  browsers: [chromeLauncher({ launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS } })],
};
