/** The classic script is one file, so its shops need never wait for the code of `Twin`. */
import { Twin } from '@shoptwin/core/twin/twin.js';
import { twinCode } from './shared/twin-code.js';

export * from './index.js';

twinCode.Class = Twin;
