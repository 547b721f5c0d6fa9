/** Each execution rule, as a tiny model with its exact log; and each error that stops a run. */
import { InputError, registerFunction } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { run, seen, system } from '../vdevs.js';

const server = (input = '', work = '10 s') => `atomic Server {
  in go with n: number ${input}
  out done with m: number
  initial state Idle { on go -> Work }
  state Work shows busy { do ${work}; emit done(n); then Idle }
}`;

describe('loading', () => {
  test('fan-out copies, and fan-in merges', async () => {
    const wires = 'a = Shot(1 s, 1); b = Shot(2 s, 2); a.go => log.go; a.go => log.go; b.go => log.go';
    expect(await seen(wires)).toEqual([
      [1, 1],
      [1, 1],
      [2, 2],
    ]);
  });

  test('wires go through the ports of layers, and paths leave out the root', async () => {
    const layers = `${server()}
      coupled unit Inner { in go with n: number; out done with m: number; s = Server; go => s.go; s.done => done }
      coupled system Outer { in go with n: number; out done with m: number; inner = Inner; go => inner.go; inner.done => done }`;
    const { blocks } = await run(
      system('a = Shot(1 s, 7); o = Outer; a.go => o.go; o.done => log.go', layers),
    );
    expect(Object.keys(blocks)).toEqual(['log', 'a', 'o.inner.s']);
    expect(blocks.log.variables.seen).toEqual([[11, 7]]);
  });

  test('an array is a chain of its own members', async () => {
    const chain =
      'a = Shot(0, 5); a.go => s[1].go; s[4].done => log.go\nfor i in 1..4 { s[i] = Server; if i > 1 { s[i - 1].done => s[i].go } }';
    expect(await seen(chain, server())).toEqual([[40, 5]]);
  });
});

describe('inputs', () => {
  test('an event is ready only with a token and data, which may come by different ways', async () => {
    expect(await seen('a = Shot(1 s, 7); b = Shot(5 s); a.n -> log.n; b.go -> log.go')).toEqual([[5, 7]]);
    expect(await seen('a = Shot(5 s, 7); b = Shot(1 s); a.n -> log.n; b.go -> log.go')).toEqual([[5, 7]]);
  });

  test('tokens last until they are taken, and primed gives them at the start', async () => {
    const data = 'for i in 1..3 { a[i] = Shot(i * 1 s, i); a[i].n -> log.n }; b = Shot(9 s)';
    expect(await seen(`${data}; b.go -> log.go primed 2`)).toEqual([
      [1, 1],
      [2, 2],
      [9, 3],
    ]);
    expect(
      await seen('a = Shot(1 s, 7); s = Server; a.n -> s.n; s.done => log.go', server('primed')),
    ).toEqual([[11, 7]]);
  });

  test('an event with two queues waits for both', async () => {
    const adder = `atomic Add { in go with (a: number, b: number) primed; out done with n: number
      initial state Idle { on go -> Sum }; state Sum { emit done(a + b); then Idle } }`;
    expect(
      await seen(
        'x = Shot(1 s, 3); y = Shot(4 s, 4); s = Add; x.n -> s.a; y.n -> s.b; s.done => log.go',
        adder,
      ),
    ).toEqual([[4, 7]]);
  });

  test('an unpaired input holds its latest value, which a guard sees change', async () => {
    const gauge = `atomic Gauge { in level: number = 1; out high with n: number
      initial state Low { if level > 5 -> High }
      state High { do 10 s; emit high(level); then Over }; state Over {} }`;
    const levels = 'for i in 1..4 { a[i] = Shot(i * 1 s, 2 * i); a[i].n -> g.level }';
    expect(await seen(`${levels}; g = Gauge; g.high => log.go`, gauge)).toEqual([[13, 8]]);
  });
});

describe('guards', () => {
  const sorter = (
    transitions,
  ) => `atomic Sorter { in a with x: number, b with y: number; out done with n: number
    initial state Rest { do 5 s; then Idle }
    state Idle { ${transitions} }
    state A { do 1 s; emit done(x); then Idle }
    state B { do 1 s; emit done(y); then Idle }
    state Both { emit done(x + y); then Idle } }`;
  const fed = 'p = Shot(1 s, 1); q = Shot(2 s, 20); s = Sorter; p.go => s.a; q.go => s.b; s.done => log.go';

  test('the first enabled transition in the text fires', async () => {
    expect(await seen(fed, sorter('on b -> B; on a -> A'))).toEqual([
      [6, 20],
      [7, 1],
    ]);
    expect(await seen(fed, sorter('on a -> A; on b -> B'))).toEqual([
      [6, 1],
      [7, 20],
    ]);
  });

  test('one that names two events takes both', async () => {
    expect(await seen(fed, sorter('on a and b -> Both; on a -> A'))).toEqual([[5, 21]]);
  });

  test('a guard reads the head of the queue, and takes nothing if it is false', async () => {
    expect(await seen(fed, sorter('on a if x > 1 or y == 20 -> A; on b if waiting(x) == 1 -> B'))).toEqual([
      [6, 20],
      [7, 1],
    ]);
  });
});

describe('computation and completion', () => {
  test('the initial state does its work too, and is not counted as a transition', async () => {
    const { transitions, time } = await run(system('a = Shot(1.5 min, 1); a.go => log.go'));
    expect([transitions, time]).toEqual([3, 100]);
  });

  test('what happens at `until` counts, and nothing later does', async () => {
    expect(await seen('a = Shot(100 s); b = Shot(100001 ms); a.go => log.go; b.go => log.go')).toEqual([
      [100, 0],
    ]);
  });

  test('inputs only queue while a block works, and its actions wait for the end', async () => {
    const source = system(
      'for i in 1..3 { a[i] = Shot(i * 1 s, i); a[i].go => s.go }; s = Server; s.done => log.go',
      server(),
    );
    const { blocks } = await run(source, { until: 25 });
    expect(blocks.log.variables.seen).toEqual([
      [11, 1],
      [21, 2],
    ]);
    expect(blocks.s).toMatchObject({ utilization: 24 / 25, completed: 2, state: 'Work' });
  });

  test('actions run in order, and no other block sees them half done', async () => {
    const pair = `atomic Pair { out go with n: number; var a = 1, b = 1; rule same: a == b
      initial state S { a = a + 1; if a == 2 { b = a } else { b = 0 }; emit go(10 * a + b); then T }; state T {} }`;
    expect(await seen('p = Pair; p.go => log.go', pair)).toEqual([[0, 22]]);
  });

  test('a duration can be calculated, by a function that is passed in', async () => {
    const parts = `${server('', 'work(n)').replace('Server', 'Server(work: Activity)')}\nfunction cut(size: number) = size * 3 s`;
    expect(await seen('a = Shot(1 s, 4); s = Server(cut); a.go => s.go; s.done => log.go', parts)).toEqual([
      [13, 4],
    ]);
  });

  test("a program's function is called, on any number of workers, and its result is checked", async () => {
    const parts = `${server('', 'twice(n)')}\nfunction twice(number): time`;
    const members = 'a = Shot(1 s, 4); s = Server; a.go => s.go; s.done => log.go';
    await expect(seen(members, parts)).rejects.toThrow('call registerFunction() first');
    registerFunction('twice', (n) => 2 * n);
    expect(await seen(members, parts, { workers: 1 })).toEqual([[9, 4]]);
    registerFunction('twice', () => 'long');
    await expect(seen(members, parts)).rejects.toThrow('must give time, but gave "long"');
  });
});

describe('order', () => {
  test('messages of one step come in the order that their senders are declared, not wired', async () => {
    const senders = 'for i in 1..70 { a[i] = Shot(3 s, i) }; for i in 1..70 { a[71 - i].go => log.go }';
    expect((await seen(senders)).map(([, n]) => n)).toEqual(Array.from({ length: 70 }, (_, i) => i + 1));
  });

  test('all that is due is delivered before any block chooses', async () => {
    const chooser = `atomic Choose { in a, b; out done with n: number
      initial state Idle { on b -> B; on a -> A }
      state A { emit done(1); then Idle }; state B { emit done(2); then Idle } }`;
    const members = 'p = Shot(1 s); c = Choose; q = Shot(1 s); p.go -> c.a; q.go -> c.b; c.done => log.go';
    expect(await seen(members, chooser)).toEqual([
      [1, 2],
      [1, 1],
    ]);
  });

  test('a block takes one transition a step, so the shorter way through states arrives first', async () => {
    const hops = `atomic Hops(count: number) { out go with n: number; var left = count
      initial state Hop { left = left - 1; if left > 0 -> Hop; then Send }
      state Send { emit go(count); then Done }; state Done {} }`;
    expect(await seen('a = Hops(3); b = Hops(2); a.go => log.go; b.go => log.go', hops)).toEqual([
      [0, 2],
      [0, 3],
    ]);
  });

  test('an action does not see what is sent to its unpaired input in the same step', async () => {
    const reader = `atomic Read { in level: number; out go with n: number
      initial state S { do 1 s; emit go(level); then T }; state T {} }`;
    expect(await seen('a = Shot(1 s, 9); r = Read; a.n -> r.level; r.go => log.go', reader)).toEqual([
      [1, 0],
    ]);
  });
});

describe('units', () => {
  const mover = `atomic Go(to: Point) { out there with n: number
    initial state Move shows busy { do move(to); emit there(geometry.pose.x * physics.mass); then Done }; state Done {} }
  coupled unit Cart { out there with n: number
    geometry { x = 1 }; physics { speed = 2; mass = 10 }
    go = Go({ x: 9, y: 0, z: 0 }); go.there => there }`;

  test('a motion takes its time from the physics, and writes the pose', async () => {
    const source = system('cart = Cart; cart.there => log.go', mover);
    expect((await run(source)).blocks.log.variables.seen).toEqual([[4, 90]]);
    expect((await run(source, { until: 1 })).units.cart.pose.x).toBe(3);
  });

  test('an attached unit stays where it is, and then rides along, in the frame of its system', async () => {
    const parts = `${mover}
      atomic Hitch { out go with n: number
        initial state Wait { do 1 s; then On }
        state On { do attach("cart"); then Ride }
        state Ride { do 1 s; then Off }
        state Off { do detach(); then Rest }
        state Rest { do 9 s; emit go(round(poseOf("box").y)); then Done }; state Done {} }
      coupled unit Box { out go with n: number; geometry { x = 5 }; hitch = Hitch; hitch.go => go }
      coupled system Yard { out go with n: number; geometry { y = 100; rz = 90 }; cart = Cart; box = Box; box.go => go }`;
    expect(await seen('yard = Yard; yard.go => log.go', parts)).toEqual([[11, 107]]);
  });
});

describe('a run stops, naming the blocks, at', () => {
  const echo =
    'atomic Echo { in i; out o; initial state Idle { on i -> Send }; state Send { emit o; then Idle } }';
  const ticker = (actions, more = '') => `atomic Tick { out go with n: number; var count = 0; ${more}
    initial state Run { do 1 s; count = count + 1; ${actions}; then Run } }`;
  const twoMoves = `atomic Go { initial state M { do move({ x: 1, y: 0, z: 0 }) } }
    coupled unit Cart { physics { speed = 1 }; a = Go; b = Go }`;

  test.each([
    [
      'a loop in zero time',
      'ping = Echo; pong = Echo; idle = Echo; ping.o -> pong.i; pong.o -> ping.i primed',
      echo,
      /at 0 s, a loop in zero time goes round through "p[io]ng", "p[io]ng"\. /,
    ],
    [
      'a queue past its limit',
      't = Tick; s = Server; t.go => s.go',
      ticker('emit go(1)') + '\n' + server('limit 3'),
      /at 5 s.*the queue "s.n" is past its limit of 3/,
    ],
    [
      'a stall with data waiting',
      'a = Shot(3 s); a.n -> log.n',
      '',
      /at 3 s, the model has stalled with data waiting: 1 at "log.n" in state Idle/,
    ],
    [
      "a block's rule",
      't = Tick',
      ticker('', 'rule few: count < 7'),
      /at 7 s, in "t", state Run: the rule "few" is broken/,
    ],
    [
      "a layer's rule",
      't[1] = Tick; rule few: t[1].count < 4',
      ticker(''),
      /at 4 s, in "Test": the rule "few" is broken, by the values of "t\[1\]"/,
    ],
    ['a rule that never held', 't = Tick', ticker('', 'rule some: count > 0'), /at 0 s.*"some" is broken/],
    [
      'a division by zero',
      't = Tick',
      ticker('emit go(1 / (3 - count))'),
      /line 2, column \d+: at 3 s, in "t".*dividing by 0/,
    ],
    [
      'a time below zero',
      's = Server; a = Shot(0, 5); a.go => s.go',
      server('', '1 s - n * 1 s'),
      /in "s", state Work: it cannot last -4 s/,
    ],
    [
      'a value of the wrong type',
      'a = Any; a.go => log.go',
      'atomic Any { out go with n: any; initial state S { emit go("x") } }',
      /it sent "x" to "log.n", which takes number/,
    ],
    ['two motions of one unit', 'cart = Cart', twoMoves, /in "cart.b".*"cart.a" is moving "cart" already/],
    [
      'a stand-in past its timeout',
      's = Server; a = Shot(1 s); a.go => s.go',
      `device d timeout 5 s simulate 6 s\n${server('', 'd()')}`,
      /at 6 s, in "s".*the device "d" failed: it did not finish within its timeout/,
    ],
  ])('%s', async (_, members, declarations, message) => {
    const error = await run(system(members, declarations), { workers: 1 }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(error.problems[0].line).toBeGreaterThan(0);
  });

  test('the default limit of a queue', async () => {
    await expect(run(system('t = Tick; t.n -> log.n', ticker('emit go(1)')), { until: 1e9 })).rejects.toThrow(
      /at 100001 s.*"log.n"/,
    );
  });
});
