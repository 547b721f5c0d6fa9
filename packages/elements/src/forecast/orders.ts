import type { Forecast, OrderForecast } from '@shoptwin/core';
import { byRisk } from '@shoptwin/core/forecast/risk.js';
import { html, type TemplateResult } from 'lit';
import { number, type Formats } from '../shared/formats.js';
import { pagedTable, panel, type Paging } from '../shared/panel.js';
import { finishHeads, finishRows, legend } from './finishes.js';

export function ordersPanel(result: Forecast, formats: Formats, paging: Paging): TemplateResult {
  const orders = byRisk(result.orders);
  const finishRow = finishRows(orders.slice(0, paging.rows), result.at!, formats);
  const row = (order: OrderForecast): TemplateResult => {
    const { id, name = id, product, left, quantity } = order;
    const what = `${number(left)} ${product}`;
    const title = `${name}: ${what} to go, of ${number(quantity)}`;
    return finishRow(
      order,
      title,
      html`<span class="clip named">${name} <span class="muted product">${what}</span></span>`,
    );
  };
  return panel(
    'orders',
    'Orders',
    legend,
    pagedTable('Orders', finishHeads('Order, and parts to go'), orders, row, paging),
  );
}
