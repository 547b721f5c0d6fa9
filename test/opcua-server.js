/** A real OPC UA server on loopback, with a mill (Machinery), a filler (PackML) and an arm (Robotics). */
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import opcua from 'node-opcua';
import { freePort } from './servers.js';

const { nodesets, standardUnits, StatusCodes } = opcua;
export const USER = { username: 'twin', password: 'right-secret' };

/** A source's time is the test's own, a second on for each change. */
let time = Date.UTC(2020, 0, 1);

/** `start(true)` gives each namespace another index. */
export async function opcuaServer(options) {
  const [port, folder] = [await freePort(), mkdtempSync(join(tmpdir(), 'opcua-'))];
  const plant = { url: `opc.tcp://127.0.0.1:${port}`, stop: () => plant.server.shutdown(0) };
  const certificates = (name) =>
    new opcua.OPCUACertificateManager({
      rootFolder: join(folder, name),
      automaticallyAcceptUnknownCertificate: true,
    });
  plant.start = async (isShuffled) => {
    const models = [nodesets.di, nodesets.ia, nodesets.machinery, nodesets.robotics].toSpliced(
      isShuffled ? 0 : 4,
      0,
      nodesets.packML,
    );
    const server = new opcua.OPCUAServer({
      ...{ port, host: '127.0.0.1', hostname: '127.0.0.1', nodeset_filename: [nodesets.standard, ...models] },
      serverCertificateManager: certificates('server'),
      userCertificateManager: certificates('users'),
      userManager: { isValidUser: (name, password) => name === USER.username && password === USER.password },
      // Or it would keep only the last of changes that come close together.
      serverCapabilities: { minSupportedSampleRate: 0 },
      ...options,
    });
    await server.initialize();
    if (isShuffled) server.engine.addressSpace.registerNamespace('urn:another');
    Object.assign(plant, { server }, furnish(server.engine.addressSpace));
    await server.start();
  };
  await plant.start();
  return plant;
}

function furnish(space) {
  const namespace = space.registerNamespace('urn:plant');
  const { objects } = space.rootFolder;
  const index = (model) => space.getNamespaceIndex(`http://opcfoundation.org/UA/${model}/`);
  const type = (model, name) => space.findObjectType(name, index(model));
  const make = (model, name, more) => type(model, name).instantiate({ namespace, ...more });
  const standard = (model, name) => ({ name, namespaceIndex: index(model) });
  const set = (variable, dataType, value, status = StatusCodes.Good) =>
    variable.setValueFromSource(
      { dataType, value, arrayType: dataType === 'ExtensionObject' ? 'Array' : 'Scalar' },
      status,
      new Date((time += 1000)),
    );
  /** Its text is not in English, so only its id tells the state. */
  const enter = (machine, state, status) => {
    set(machine.currentState, 'LocalizedText', { text: 'Zustand' });
    set(
      machine.currentState.id,
      'NodeId',
      machine.typeDefinitionObj.getComponentByName(state).nodeId,
      status,
    );
  };

  const mill = namespace.addObject({
    browseName: 'Mill',
    organizedBy: objects.getFolderElementByName('Machines'),
  });
  const stateOf = (owner, name, typeName) =>
    make('Machinery', typeName, { browseName: standard('Machinery', name), componentOf: owner });
  const spindle = namespace.addObject({
    browseName: 'Spindle',
    componentOf: namespace.addObject({ browseName: 'Components', componentOf: mill }),
  });
  const blocks = namespace.addObject({
    browseName: standard('Machinery', 'MachineryBuildingBlocks'),
    componentOf: mill,
  });
  const [part, item] = [spindle, blocks].map((owner) =>
    stateOf(owner, 'MachineryItemState', 'MachineryItemState_StateMachineType'),
  );
  const mode = stateOf(blocks, 'MachineryOperationMode', 'MachineryOperationModeStateMachineType');
  enter(part, 'OutOfService');
  enter(item, 'NotExecuting');
  enter(mode, 'Processing');

  const filler = make('PackML', 'PackMLBaseObjectType', {
    browseName: 'Filler',
    organizedBy: objects,
    optionals: ['Admin.ProdProcessedCount'],
  });
  const base = filler.baseStateMachine;
  const nest = [base, base.machineState, base.machineState.executeState];
  const pack = (...states) =>
    ['Cleared', 'Running', 'Idle'].forEach((usual, depth) =>
      enter(nest[depth], states[depth] ?? usual, states[depth] ? undefined : StatusCodes.BadStateNotActive),
    );
  const countType = space.findDataType('PackMLCountDataType', index('PackML'));
  const count = (accCount) =>
    set(filler.admin.prodProcessedCount, 'ExtensionObject', [
      space.constructExtensionObject(countType, { accCount, count: 1 }),
    ]);
  pack('Cleared', 'Stopped');
  count(500);

  const arm = make('Robotics', 'MotionDeviceType', { browseName: 'Arm', organizedBy: objects });
  const axes = Object.entries({
    A1: standardUnits.degree,
    A2: opcua.makeEUInformation('C81', 'rad', 'radian'),
    Rail: standardUnits.metre,
  }).map(([name, unit]) => {
    const { actualPosition } = make('Robotics', 'AxisType', {
      browseName: name,
      componentOf: arm.axes,
    }).parameterSet;
    actualPosition.engineeringUnits.setValueFromSource({ dataType: 'ExtensionObject', value: unit });
    return actualPosition;
  });
  const move = (...positions) => axes.forEach((axis, a) => set(axis, 'Double', positions[a]));
  move(0, 0, 0);

  const strokes = namespace.addVariable({
    nodeId: 's=Strokes',
    browseName: 'Strokes',
    dataType: 'Int64',
    organizedBy: objects,
  });
  const stroke = (high, low) => set(strokes, 'Int64', [high, low]);
  stroke(1, 2);
  return {
    run: (...given) => enter(item, ...given),
    switchTo: (state) => enter(mode, state),
    pack,
    count,
    move,
    stroke,
  };
}
