import { expect } from 'chai';
import { button, collect, fill, frames, mount, next, parts, rowsOf, textOf, wordsOf } from './page.js';
import { hour, monday, workshop } from './small-shop.js';

async function whatIf(properties) {
  const tag = mount('<twin-what-if horizon="168" replications="5"></twin-what-if>', {
    model: workshop,
    state: monday,
    ...properties,
  });
  await frames();
  return tag;
}

function field(tag, label) {
  const labels = [...tag.shadowRoot.querySelectorAll('label')];
  return labels.findLast((one) => textOf(one.firstElementChild).startsWith(label)).lastElementChild;
}

/** Builds a scenario as a planner does, and waits for the comparison of what the forms then hold. */
async function build(tag, kind, fields = {}) {
  button(tag, kind).click();
  for (const [label, value] of Object.entries(fields)) {
    await frames();
    fill(field(tag, label), value);
  }
  await next(tag, 'twin-result');
}

const row = (tag, panel, name) =>
  rowsOf(parts(tag, panel)[0])
    .find(([head]) => head.startsWith(name))
    .slice(1);

const friday = {
  at: hour(4 * 24 + 15),
  jobs: [{ id: 'J2', product: 'Axle', step: 'mill', machine: 'Mill', due: hour(6 * 24) }],
};
const staffed = {
  ...workshop,
  machines: workshop.machines.map((machine) => ({ ...machine, operator: { skill: 'any' } })),
  operators: [{ id: 'Ann', skills: ['any'] }],
};
/** J1 is milled 08–12, and J2 12–16. */
const atTheMill = {
  at: hour(8),
  jobs: monday.jobs.map((job) => ({ ...job, step: 'mill', status: 'queued' })),
};
/** With one operator, J2 is cut only once J1 is milled, 12–13, and milled until Tuesday 09:00. */
const oneAtEach = {
  at: hour(8),
  jobs: [{ ...monday.jobs[0], step: 'mill', operator: 'Ann' }, monday.jobs[1]],
};
const shortOfBar = {
  ...workshop,
  materials: [{ id: 'bar', stock: 0, deliveries: [{ at: hour(32), quantity: 5 }] }],
  products: [{ ...workshop.products[0], materials: { bar: 1 } }],
};
const unreleased = { at: hour(8), jobs: [{ id: 'J2', product: 'Axle', due: hour(16) }] };

/** The kind, what is filled in, the shop, and J2's chance and finish without and with the change. */
const CASES = [
  // The mill is back at 10:00, an hour after J1 reaches it.
  ['Machine down', { Machine: 'Mill', Hours: '2' }, {}, '0% Tue 09:00', '0% Tue 10:00 worse +60 min ± 0 min'],
  ['Add a machine', { Like: 'Mill' }, {}, '0% Tue 09:00', '100% 14:00 better −19 h ± 0 h'],
  [
    'Faster machine',
    { Machine: 'Mill', '% faster': '100' },
    {},
    '0% Tue 09:00',
    '100% 13:00 better −20 h ± 0 h',
  ],
  // One hour is done on Friday, and three on Monday or on Saturday from 06:00.
  ['Extra shift', {}, { state: friday }, '0% Mon 11:00', '100% Sat 09:00 better −50 h ± 0 h'],
  [
    'Overtime',
    { From: '2027-01-04T16:00', To: '2027-01-04T18:00' },
    {},
    '0% Tue 09:00',
    '0% 17:00 better −16 h ± 0 h',
  ],
  [
    'Add an operator',
    {},
    { model: staffed, state: oneAtEach },
    '0% Tue 09:00',
    '100% 16:00 better −17 h ± 0 h',
  ],
  // It is cut and milled ahead of J2.
  ['Rush order', { Due: '2027-01-05T12:00' }, {}, '0% Tue 09:00', '0% Tue 13:00 worse +4 h ± 0 h'],
  ['Expedite a job', { Job: 'J2' }, { state: atTheMill }, '100% 16:00', '100% 12:00 better −4 h ± 0 h'],
  ['Another rule', { Rule: 'edd' }, { state: atTheMill }, '100% 16:00', '100% 12:00 better −4 h ± 0 h'],
  [
    'Delivery',
    { Amount: '1' },
    { model: shortOfBar, state: unreleased },
    '0% Tue 13:00',
    '100% 13:00 better −24 h ± 0 h',
  ],
];

describe('<twin-what-if>', () => {
  for (const [kind, fields, shop, ...expected] of CASES) {
    it(`builds "${kind}" with no code, and shows what it does to a job`, async () => {
      const tag = await whatIf(shop);
      await build(tag, kind, fields);
      expect(row(tag, 'jobs', 'J2')).to.deep.equal(expected);
    });
  }

  it("compares the shop's figures, and offers only the changes that it allows", async () => {
    const tag = await whatIf();
    expect([button(tag, 'Add an operator'), button(tag, 'Delivery')]).to.deep.equal([undefined, undefined]);
    await build(tag, 'Add a machine', { Like: 'Mill' });
    expect(textOf(parts(tag, 'header')[0])).to.contain('7 days from Mon, Jan 4, 08:00');
    expect(row(tag, 'comparison', 'Late jobs')).to.deep.equal(['1', 'better −1 ± 0']);
    expect(row(tag, 'comparison', 'Total lateness')).to.deep.equal(['17 h', 'better −17 h ± 0 h']);
    expect(row(tag, 'comparison', 'Parts completed')).to.deep.equal(['2', 'No change']);
  });

  it('says "None" where nothing is late', async () => {
    const tag = await whatIf({ state: atTheMill });
    await build(tag, 'Another rule');
    expect(row(tag, 'comparison', 'Total lateness')).to.deep.equal(['None', 'No change']);
  });

  it('gives a 95% margin that matches theory', async () => {
    const tag = await whatIf({
      model: {
        timeUnit: 'h',
        machines: [{ id: 'Mill' }],
        products: [
          { id: 'Axle', route: [{ id: 'mill', on: { Mill: { type: 'uniform', min: 4, max: 16 } } }] },
        ],
      },
      state: unreleased,
      replications: 400,
    });
    await build(tag, 'Faster machine', { '% faster': '100' });
    const [, mean, margin] = /−([\d.]+) h ± ([\d.]+) h/.exec(
      row(tag, 'comparison', 'Current jobs done in')[1],
    );
    // Each run saves half its own time, which is uniform on 2 to 8 h.
    expect(Number(mean)).to.be.closeTo(5, 0.3);
    expect(Number(margin)).to.be.closeTo((1.96 * Math.sqrt(3)) / 20, 0.02);
  });

  it('joins, names and removes changes, and reports each edit', async () => {
    const tag = await whatIf({ state: friday });
    const edits = collect(tag, 'twin-scenarios');
    await build(tag, 'Extra shift');
    for (const day of ['sun', 'sat']) {
      button(tag, day).click();
      await frames();
    }
    fill(tag.shadowRoot.querySelector('[aria-label="Add a change to scenario A"]'), 'speed');
    await frames();
    fill(tag.shadowRoot.querySelector('[aria-label="Name of scenario A"]'), 'Sunday');
    await next(tag, 'twin-result');
    const changes = [
      { type: 'add-shift', days: ['sun'], start: '06:00', end: '14:00' },
      { type: 'speed', machine: 'Mill', factor: 1.1 },
    ];
    expect(edits.at(-1))
      .to.deep.equal([{ name: 'Sunday', changes }])
      .and.equal(tag.scenarios);
    // 4 h ÷ 1.1 is 3 h 38 min, of which Friday takes one.
    expect(row(tag, 'jobs', 'J2')[1]).to.match(/^0% Sun 08:38/);

    button(tag, 'Remove scenario A').click();
    await frames();
    expect([edits.at(-1), parts(tag, 'panel')]).to.deep.equal([[], []]);
  });

  it('names an empty field as the form does, and recovers', async () => {
    const tag = await whatIf();
    await build(tag, 'Machine down');
    fill(field(tag, 'Hours'), '');
    await next(tag, 'twin-error');
    await frames();
    expect(textOf(parts(tag, 'error')[0])).to.equal('Scenario A, Machine down, Hours: fill this in.');
    fill(field(tag, 'Hours'), '1');
    await next(tag, 'twin-result');
    expect(parts(tag, 'error')).to.deep.equal([]);
  });

  it('loads scenarios from a URL into its forms', async () => {
    const scenarios = [{ name: 'Two mills', changes: [{ type: 'add-machine', like: 'Mill' }] }];
    const tag = await whatIf({ scenarios: URL.createObjectURL(new Blob([JSON.stringify(scenarios)])) });
    if (!tag.result) await next(tag, 'twin-result');
    await frames();
    expect(field(tag, 'Like').value).to.equal('Mill');
    expect(wordsOf(parts(tag, 'comparison')[0].querySelector('thead'))).to.contain('A Two mills');
  });

  it('finds the bottleneck by consequence, and aims new changes at it', async () => {
    const tag = await whatIf({ model: { ...workshop, machines: [{ id: 'Saw' }, { id: 'Mill' }] } });
    button(tag, 'Find the bottleneck').click();
    await next(tag, 'twin-result');
    // The last job ends after one cut and two millings, and each loses an eleventh.
    expect(textOf(parts(tag, 'bottleneck')[0].querySelector('h3'))).to.equal('Mill is the bottleneck');
    expect(rowsOf(parts(tag, 'bottleneck')[0])).to.deep.equal([
      ['Mill', '', 'better −44 min ± 0 min'],
      ['Saw', '', 'better −5.5 min ± 0 min'],
    ]);
    await build(tag, 'Add a machine');
    expect(field(tag, 'Like').value).to.equal('Mill');
  });

  it('finds another bottleneck for lateness than for the whole shop', async () => {
    const product = (id, on) => ({ id, route: [{ id: 'make', on }] });
    const tag = await whatIf({
      model: {
        timeUnit: 'h',
        machines: [{ id: 'Saw' }, { id: 'Mill' }],
        products: [product('Pin', { Saw: 11 }), product('Axle', { Mill: 22 })],
      },
      state: {
        at: hour(0),
        jobs: [
          { id: 'Urgent', product: 'Pin', due: hour(5) },
          { id: 'Long', product: 'Axle' },
        ],
      },
    });
    const best = [];
    for (const measure of ['', 'lateness']) {
      fill(parts(tag, 'header')[0].querySelector('select'), measure);
      button(tag, 'Find the bottleneck').click();
      await next(tag, 'twin-result');
      best.push(rowsOf(parts(tag, 'bottleneck')[0])[0]);
    }
    expect(best).to.deep.equal([
      ['Mill', '', 'better −2 h ± 0 h'],
      ['Saw', '', 'better −60 min ± 0 min'],
    ]);
  });
});
