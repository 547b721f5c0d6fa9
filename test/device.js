/**
 * A device for tests, as a process of its own. It prints its port, and then each message that it gets. What it does with
 * a call is the call's first argument.
 */
import { WebSocketServer } from 'ws';

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () => console.log(server.address().port));
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const BEHAVIOURS = {
  quick: (send) => send({ type: 'done', duration: 7, value: 42 }),
  async sweep(send) {
    for (const A1 of [10, 20, 30]) await wait(60).then(() => send({ type: 'axes', values: { A1 } }));
    await wait(60);
    send({ type: 'done', duration: 7, value: 42, joints: [30, 0, 0, 0, 0, 0] });
  },
  slow: (send) => wait(1500).then(() => send({ type: 'done', duration: 0.1, value: 1 })),
  long: (send) => send({ type: 'done', duration: 3600, value: 1 }),
  fail: (send) => send({ type: 'failed', message: 'the gripper is empty' }),
  wrong: (send) => send({ type: 'done', duration: 0.25, value: 'heavy' }),
  negative: (send) => send({ type: 'done', duration: -1 }),
  babble: (_, socket) => socket.send('<html>'),
  drop: (_, socket) => socket.terminate(),
};

server.on('connection', (socket) =>
  socket.on('message', (data) => {
    console.log(String(data));
    const { type, id, args } = JSON.parse(data);
    if (type === 'call')
      BEHAVIOURS[args[0]]((message) => socket.send(JSON.stringify({ id, ...message })), socket);
  }),
);
process.stdin.on('end', () => process.exit()).resume();
