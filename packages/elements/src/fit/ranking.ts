import type { Candidate } from '@shoptwin/core';
import { html, type TemplateResult } from 'lit';
import { number } from '../shared/formats.js';
import { icon } from '../shared/icons.js';
import { panel } from '../shared/panel.js';
import { familyOf, parametersOf } from './wording.js';

/** Smaller p-values are extrapolated, and mean only "very small". */
const LEAST_P = 0.005;

const chances = new Intl.NumberFormat(undefined, { minimumFractionDigits: 3, maximumFractionDigits: 3 });
const chance = (p: number): string => (p < LEAST_P ? `<${chances.format(LEAST_P)}` : chances.format(p));

export function rankingPanel(
  candidates: readonly Candidate[],
  chosen: Candidate,
  choose: (index: number) => void,
): TemplateResult {
  const rowOf = (candidate: Candidate, index: number): TemplateResult => {
    const { distribution, bic, ks, chiSquare, fits } = candidate;
    return html`<tr class=${candidate === chosen ? 'chosen' : ''} @click=${() => choose(index)}>
      <th scope="row">
        <label>
          <input type="radio" name="family" .checked=${candidate === chosen} />
          <span
            >${familyOf(distribution)}
            <span class="note muted parameters">${parametersOf(distribution)}</span></span
          >
        </label>
      </th>
      <td class="end optional">${index === 0 ? 'best' : `+${number(bic - candidates[0].bic, 1)}`}</td>
      <td class="end" title="D = ${chances.format(ks.statistic)}">${chance(ks.p)}</td>
      <td class="end" title="χ² = ${number(chiSquare.statistic, 1)}, df = ${chiSquare.df}">
        ${chance(chiSquare.p)}
      </td>
      <td class="end">
        <span class="pill ${fits ? 'good' : ''}"
          >${icon(fits ? 'check' : 'close')}<span class="word">${fits ? 'Fits' : 'Rejected'}</span></span
        >
      </td>
    </tr>`;
  };
  return panel(
    'ranking',
    'Ranking and tests',
    'Choose a row to see its curves',
    html`<table>
        <thead>
          <tr>
            <th scope="col">Best first</th>
            <th scope="col" class="end optional">
              <abbr title="Bayesian information criterion: lower is better">BIC</abbr>
            </th>
            <th scope="col" class="end"><abbr title="Kolmogorov-Smirnov">K-S</abbr> p</th>
            <th scope="col" class="end"><abbr title="Chi-square">χ²</abbr> p</th>
            <th scope="col" class="end"><span class="word">Verdict</span></th>
          </tr>
        </thead>
        <tbody>
          ${candidates.map(rowOf)}
        </tbody>
      </table>
      <p class="note muted">A family is rejected when either p-value is 0.025 or less.</p>`,
  );
}
