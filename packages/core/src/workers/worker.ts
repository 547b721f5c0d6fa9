/** The entry of the ready-made worker. */
import { serve } from './serve.js';

serve();
