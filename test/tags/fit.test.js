import { expect } from 'chai';
import { accessibilityFaults, overflowing } from './looks.js';
import { button, collect, fill, frames, mount, next, parts, rowsOf, textOf, wordsOf } from './page.js';

/** Evenly spaced quantiles of the exponential distribution with a mean of 6. */
const EXPONENTIAL = Array.from({ length: 200 }, (_, i) => -6 * Math.log(1 - (i + 0.5) / 200));
/** Two humps, far apart, which no family has. */
const TWO_HUMPS = Array.from({ length: 200 }, (_, i) => (i % 2 ? 10 : 50) + i / 100);

const find = (tag, selector) => tag.shadowRoot.querySelector(selector);
const copyOf = (tag, name) => find(tag, `input[aria-label="${name}"]`).value;
const urlOf = (text) => URL.createObjectURL(new Blob([text]));

async function fitted(properties, attributes = '') {
  const tag = mount(`<twin-fit ${attributes}></twin-fit>`, properties);
  return [tag, await next(tag, 'twin-result')];
}

async function asking(way, attributes = '') {
  const tag = mount(`<twin-fit ${attributes}></twin-fit>`);
  await frames();
  [...tag.shadowRoot.querySelectorAll('.ways label')].find((label) => textOf(label) === way).click();
  await frames();
  return tag;
}

function drop(tag, text, name) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  parts(tag, 'entry')[0].dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
}

describe('<twin-fit>', () => {
  it('recommends the true family, ready to copy', async () => {
    const [tag, result] = await fitted({ samples: EXPONENTIAL });
    expect(tag.result).to.equal(result);
    expect(textOf(parts(tag, 'verdict')[0])).to.contain('Exponential fits best');
    const { type, mean } = JSON.parse(copyOf(tag, 'JSON'));
    expect(type).to.equal('exponential');
    expect(mean).to.be.closeTo(6, 0.02);
    expect(copyOf(tag, 'Table cell')).to.equal(`exponential(${mean})`);
    const rows = rowsOf(parts(tag, 'ranking')[0]);
    expect(rows[0].at(-1)).to.equal('Fits');
    expect(rows.find(([name]) => name.startsWith('Uniform')).slice(2)).to.deep.equal([
      '<0.005',
      '<0.005',
      'Rejected',
    ]);
    expect(parts(tag, 'entry')).to.have.length(0);
  });

  it('draws the true family on the diagonal, and a chosen wrong one off it', async () => {
    const [tag] = await fitted({ samples: EXPONENTIAL });
    const offsets = () =>
      [...tag.shadowRoot.querySelectorAll('.point')].map((point) =>
        Math.abs(parseFloat(point.getAttribute('cx')) + parseFloat(point.getAttribute('cy')) - 100),
      );
    expect(offsets()).to.have.length.above(50);
    expect(offsets().sort((a, b) => b - a)[2]).to.be.below(2);
    [...tag.shadowRoot.querySelectorAll('tbody tr')].find((row) => /Uniform/.test(row.textContent)).click();
    await frames();
    expect(Math.max(...offsets())).to.be.above(30);
    expect(textOf(parts(tag, 'histogram')[0])).to.contain('Uniform');
  });

  it('draws bars and a density of the same area', async () => {
    const [tag] = await fitted({ samples: EXPONENTIAL });
    const bars = [...tag.shadowRoot.querySelectorAll('rect.bar')];
    const barArea = bars.reduce(
      (sum, { width, height }) => sum + width.baseVal.value * height.baseVal.value,
      0,
    );
    const points = [...find(tag, '.curve.chosen').points];
    const curveArea = points
      .slice(1)
      .reduce((sum, { x, y }, i) => sum + (x - points[i].x) * (1 - (y + points[i].y) / 2), 0);
    expect(curveArea / barArea).to.be.closeTo(1, 0.07);
  });

  it('says when nothing fits', async () => {
    const [tag] = await fitted({ samples: TWO_HUMPS });
    expect(textOf(parts(tag, 'verdict')[0])).to.contain('Nothing fits: use the data as they are');
    expect(JSON.parse(copyOf(tag, 'JSON')).type).to.equal('empirical');
  });

  it('gives a fixed time for values that are all the same', async () => {
    const [tag] = await fitted({ samples: [4, 4, 4] });
    expect(copyOf(tag, 'JSON')).to.equal('4');
    expect(parts(tag, 'histogram')).to.have.length(0);
  });

  it('reads the columns of a URL, and allows for unfinished work', async () => {
    const url = urlOf('lot;minutes;so far\n1;1,5;\n2;2,25;\n3;8,25;\n4;;6\n');
    const [tag, { candidates }] = await fitted(
      { resolution: 0 },
      `samples="${url}" column="minutes" censored="so far"`,
    );
    // All the time seen, over the three that finished.
    expect(candidates.find(({ distribution }) => distribution.type === 'exponential').mean).to.be.closeTo(
      18 / 3,
      1e-4,
    );
    expect(wordsOf(parts(tag, 'header')[0])).to.contain('minutes · 3 values · 1 more unfinished');
    expect(wordsOf(parts(tag, 'summary')[0])).to.contain('Mean 4 ');
  });

  it('reports only the latest samples', async () => {
    const [tag] = await fitted({ samples: [1, 2, 3] });
    const results = collect(tag, 'twin-result');
    tag.samples = EXPONENTIAL;
    await tag.updateComplete;
    tag.samples = Float64Array.of(7, 7);
    await next(tag, 'twin-result');
    await frames(20);
    expect(results.map(({ recommended }) => recommended)).to.deep.equal([7]);
  });

  for (const [properties, cause] of [
    [{ samples: [1, -2] }, '-2'],
    [{ samples: [] }, 'there are none'],
    [{ samples: '/missing.csv' }, '404'],
    [{ samples: [1, 2], censored: 'open' }, 'names a column'],
  ]) {
    it(`shows and reports the error "${cause}"`, async () => {
      const tag = mount('<twin-fit></twin-fit>', properties);
      expect((await next(tag, 'twin-error')).message).to.contain(cause);
      await frames();
      expect(textOf(parts(tag, 'error')[0])).to.contain(cause);
    });
  }

  it('asks which column of a dropped file to fit, and shows its names as text', async () => {
    const tag = await asking('A file');
    drop(tag, 'a,<img src=x>\n1,10\n2,20\n4,60\n', 'times.csv');
    await next(tag, 'twin-error');
    await frames();
    expect(textOf(parts(tag, 'error')[0])).to.contain('"<img src=x>". Choose one with “Column”');
    const field = find(tag, '[aria-invalid=true]');
    expect(field.checkVisibility()).to.equal(true);
    fill(field, 'B');
    expect((await next(tag, 'twin-result')).summary.mean).to.be.closeTo(30, 1e-9);
    expect(find(tag, 'img')).to.equal(null);
  });

  it('fits pasted numbers', async () => {
    const tag = await asking('Paste numbers');
    fill(find(tag, 'textarea'), '2 4 9');
    button(tag, 'Fit').click();
    expect((await next(tag, 'twin-result')).summary).to.include({ count: 3, mean: 5 });
  });

  it('turns estimates into a triangle, and refuses them out of order', async () => {
    const tag = await asking('No data: estimate');
    const give = (values) => {
      for (const [name, value] of Object.entries(values)) fill(find(tag, `[name=${name}]`), value);
      button(tag, 'Estimate').click();
    };
    give({ low: 2, likely: 3, high: 10 });
    expect((await next(tag, 'twin-result')).recommended).to.deep.equal({
      type: 'triangular',
      min: 2,
      mode: 3,
      max: 10,
    });
    expect(textOf(parts(tag, 'verdict')[0])).to.contain('Its mean is 5.');
    give({ low: 20 });
    expect((await next(tag, 'twin-error')).message).to.contain('above high');
  });

  it('has a usable size when unstyled, in a flex row too', async () => {
    const tag = mount('<div style="display: flex"><twin-fit></twin-fit></div>').firstChild;
    await frames();
    expect(Math.min(tag.offsetWidth, tag.offsetHeight)).to.be.above(150);
  });

  for (const theme of ['light', 'dark']) {
    for (const width of [320, 1280]) {
      it(`passes axe-core and fits ${width} px in ${theme}`, async () => {
        for (const way of ['A file', 'Paste numbers', 'No data: estimate']) {
          const tag = await asking(way, `theme="${theme}" style="width: ${width}px"`);
          if (way === 'A file') {
            drop(tag, EXPONENTIAL.map((value) => 1e5 * value).join('\n'), `${'long-name'.repeat(9)}.csv`);
            await next(tag, 'twin-result');
          }
          expect(await accessibilityFaults(tag)).to.deep.equal([]);
          expect(overflowing(tag, '.card')).to.deep.equal([]);
        }
      });
    }
  }
});
