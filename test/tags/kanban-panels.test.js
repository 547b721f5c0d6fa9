import { expect } from 'chai';
import { frames, mount, parts, wordsOf } from './page.js';
import { DAY_SHIFT, hour, monday, operation, release, workshop } from './small-shop.js';

async function boardOf(model, state, events = []) {
  const shop = mount('<twin-shop><twin-kanban></twin-kanban></twin-shop>', { model, state });
  shop.push(events);
  await frames();
  return shop.firstChild;
}

const itemsOf = (kanban, part) => [...parts(kanban, part)[0].querySelectorAll('li')].map(wordsOf);

describe("<twin-kanban>'s panels", () => {
  it('show where each operator is, and a machine that lacks one', async () => {
    const nights = { id: 'nights', shifts: [{ days: ['mon'], start: '22:00', end: '06:00' }] };
    const kanban = await boardOf(
      {
        ...workshop,
        calendars: [DAY_SHIFT, nights],
        machines: workshop.machines.map((machine) => ({ ...machine, operator: { skill: machine.id } })),
        operators: [
          { id: 'Cy', skills: ['Mill'], calendar: 'nights' },
          { id: 'Ann', skills: ['Saw'] },
          { id: 'Bo', skills: ['Mill'] },
        ],
      },
      {
        at: hour(8),
        operators: { Bo: { status: 'absent' } },
        jobs: [
          { ...monday.jobs[0], operator: 'Ann' },
          { ...monday.jobs[1], step: 'mill', machine: 'Mill' },
        ],
      },
    );
    expect(itemsOf(kanban, 'operators')).to.deep.equal(['Bo Absent', 'Ann At Saw', 'Cy Off shift']);
    expect(wordsOf(parts(kanban, 'unstaffed')[0])).to.match(/^Mill No operator/);
    kanban.parentElement.push({ type: 'present', at: hour(8.1), operator: 'Bo' });
    await frames();
    expect(itemsOf(kanban, 'operators')).to.include('Bo On shift');
    expect(parts(kanban, 'unstaffed')).to.deep.equal([]);
  });

  it('show readings with their limits and age, and those beyond a limit first', async () => {
    const sensors = [
      { id: 'Hall', unit: '°C', min: 17, max: 26 },
      { id: 'Air', unit: 'bar', min: 6 },
      { id: 'Damp', unit: '%', max: 60 },
      { id: 'Noise' },
    ];
    const reading = (sensor, value, h) => ({ type: 'reading', at: hour(h), sensor, value });
    const kanban = await boardOf({ ...workshop, sensors }, monday, [
      reading('Hall', 26, 8),
      reading('Air', 5.5, 10),
      reading('Damp', 61, 10),
    ]);
    expect(itemsOf(kanban, 'environment')).to.deep.equal([
      'Air at least 6 bar 5.5 bar, low',
      'Damp at most 60 % 61 %, high',
      'Hall 17 to 26 °C, read 2 h ago 26 °C',
      'Noise No reading',
    ]);
  });

  it('show OEE and its three factors', async () => {
    const kanban = await boardOf(workshop, { at: hour(8) }, [
      { ...release('J', 'Axle', 8), quantity: 10 },
      ...operation('J', 'cut', 'Saw', 8, 10),
      { type: 'scrapped', at: hour(10), job: 'J', step: 'cut', quantity: 2 },
      { type: 'tick', at: hour(12) },
    ]);
    // The saw ran 2 h of 4, took 2 h over 1 h of work, and spoiled 2 pieces of 10.
    expect(parts(kanban, 'oee').map(wordsOf)).to.deep.equal([
      'OEE today 20% A 50% E 50% Q 80%',
      'OEE today 0% A 0%',
    ]);
  });

  it('show parts made, raw stock and jobs that are away', async () => {
    const products = [
      { id: 'Axle', route: [...workshop.products[0].route, { id: 'coat', name: 'Coating', wait: 9 }] },
    ];
    const kanban = await boardOf(
      {
        ...workshop,
        products,
        targets: { day: 5 },
        materials: [
          { id: 'Bar', stock: 7 },
          { id: 'Paint', stock: 0 },
        ],
      },
      {
        at: hour(8),
        made: { shift: 0, day: 3, week: 3 },
        jobs: ['J1', 'J2'].map((id) => ({ id, product: 'Axle', step: 'coat', status: 'away' })),
      },
      [{ type: 'finished', at: hour(9), job: 'J1', step: 'coat' }],
    );
    expect(itemsOf(kanban, 'made')).to.deep.equal(['This shift 1', 'Today 4 of 5', 'This week 4']);
    expect(itemsOf(kanban, 'stock')).to.deep.equal(['Paint Out', 'Bar 7']);
    expect(itemsOf(kanban, 'elsewhere')).to.deep.equal(['Coating J2']);
  });

  it('show a batch as one load, which lasts as long as its longest job', async () => {
    const product = (id, hours) => ({ id, family: 'steel', route: [{ id: 'bake', on: { Oven: hours } }] });
    const baking = (id, product) => ({ id, product, step: 'bake', status: 'processing', since: hour(7) });
    const kanban = await boardOf(
      {
        timeUnit: 'h',
        machines: [{ id: 'Oven', batch: { size: 3 } }],
        products: [product('Pin', 2), product('Gear', 4)],
      },
      { at: hour(8), jobs: [baking('J1', 'Pin'), baking('J2', 'Gear')] },
    );
    expect(parts(kanban, 'job').map(wordsOf)).to.deep.equal(['Batch of 2 3 h left Gear, Pin · bake J2 J1']);
    expect(parts(kanban, 'progress')[0].ariaValueNow).to.equal('25');
  });

  it('leave no card alone on the last row, at any width', async () => {
    const machines = [...workshop.machines, ...Array.from({ length: 6 }, (_, m) => ({ id: `M${m}` }))];
    const kanban = await boardOf({ ...workshop, machines }, monday);
    // There is room for seven in a row, then five, then eight.
    for (const [width, expected] of [
      [1350, [4, 4]],
      [1000, [4, 4]],
      [1550, [8]],
    ]) {
      kanban.parentElement.style.width = `${width}px`;
      await frames(4);
      const rows = Map.groupBy(parts(kanban, 'machine'), ({ offsetTop }) => offsetTop);
      expect([...rows.values()].map(({ length }) => length)).to.deep.equal(expected);
    }
  });
});
