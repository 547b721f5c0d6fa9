/** The example vendor's skin. Their files carry no bindings, so all of them are here. */
import { slide } from '../joints.js';

const attention = { variant: 'attention' };

const status = (clip) => ({
  default: { variant: 'off' },
  working: { variant: 'running', clip },
  idle: { variant: 'ready' },
  setup: attention,
  blocked: attention,
  unstaffed: attention,
  stopped: attention,
  down: { variant: 'fault' },
});

export default {
  version: 1,
  name: 'Graphite',
  floor: '#cfcac2',
  kinds: {
    'machining-centre': {
      model: 'portal-mill.glb',
      anchors: { parts: ['Table'], label: [0, 3.1, 0], operator: [0.85, 0, 1.85] },
      status: status('Milling'),
      joints: [slide('X', 'Ram', 'x'), slide('Z', 'Ram', 'y')],
    },
    lathe: {
      model: 'turning-cell.glb',
      anchors: { parts: [[-0.1, 1.08, 0.1]], label: [0, 2.3, 0], operator: [-1.1, 0, 1.45] },
      status: status('Turning'),
    },
    'measuring-machine': {
      model: 'measuring-cell.glb',
      scale: 0.001,
      anchors: { parts: [[0, 920, 0]], label: [0, 2800, 0], operator: [600, 0, 1650] },
      status: status('Scanning'),
    },
  },
};
