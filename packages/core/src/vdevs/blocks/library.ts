/** The blocks that every source can use. */
import type { SourceFile } from '../language/diagnostics.js';
import assembly from './assembly.vdevs?raw';
import control from './control.vdevs?raw';
import conveyor from './conveyor.vdevs?raw';
import devices from './devices.vdevs?raw';
import logic from './logic.vdevs?raw';
import material from './material.vdevs?raw';
import motion from './motion.vdevs?raw';

const FILES = { logic, material, conveyor, assembly, motion, control, devices };

export const LIBRARY: readonly SourceFile[] = Object.entries(FILES).map(([name, text]) => ({
  name: `library/${name}.vdevs`,
  text,
}));
