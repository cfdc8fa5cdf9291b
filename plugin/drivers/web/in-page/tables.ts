// Which header a cell stands under.
import type { ShownText } from './shown-text';

export type Tables = ReturnType<typeof tableTools>;

export function tableTools({ tidy }: ShownText) {
  /** Each cell of the table with the first and last column that it covers. */
  function columnsOf(table: Element): Map<Element, [number, number]> {
    const columns = new Map<Element, [number, number]>();
    const takenUntilRow: number[] = [];
    const rows = [...table.querySelectorAll('tr, [role=row]')].filter((row) => tableOf(row) === table);
    for (const [rowIndex, row] of rows.entries()) {
      let column = 0;
      for (const cell of row.querySelectorAll('td, th, [role$=cell], [role$=header]')) {
        if (cell.closest('tr, [role=row]') !== row) continue;
        const number = (name: string) => Number(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`)) || 0;
        while ((takenUntilRow[column] ?? 0) > rowIndex) column++;
        if (number('colindex')) column = number('colindex') - 1;
        const width = Math.min(number('colspan') || 1, 1000);
        columns.set(cell, [column, column + width - 1]);
        for (const end = column + width; column < end; column++) takenUntilRow[column] = rowIndex + number('rowspan');
      }
    }
    return columns;
  }

  // Where the table marks no headers, its first row holds them.
  function headersOf(table: Element): Element[] {
    const own = (css: string) => [...table.querySelectorAll(css)].filter((part) => tableOf(part) === table);
    const marked = own('thead th, thead td, tr:not(:has(> td)) > th, [scope=col], [role=columnheader]');
    return marked.length > 0 ? marked : [...(own('tr')[0]?.children ?? [])];
  }

  function tableOf(element: Element): Element | null {
    return element.closest('table, [role=table], [role=grid], [role=treegrid]');
  }

  // One layout serves all the cells of a query, which runs without a pause.
  let layouts: Map<Element, { columns: ReturnType<typeof columnsOf>; headers: Element[] }> | undefined;

  function isInColumn(element: Element, header: RegExp): boolean {
    const cell = element.closest('td, th, [role$=cell], [role$=header]');
    const table = cell && tableOf(cell);
    if (!cell || !table) return false;
    if (!layouts) queueMicrotask(() => (layouts = undefined));
    layouts ??= new Map();
    const { columns, headers } = layouts.get(table) ?? { columns: columnsOf(table), headers: headersOf(table) };
    layouts.set(table, { columns, headers });
    const [start, end] = columns.get(cell) ?? [];
    return headers.some((candidate) => {
      const [from, to] = columns.get(candidate) ?? [];
      return candidate !== cell && from! <= end! && start! <= to! && header.test(tidy(candidate.textContent!));
    });
  }

  return { isInColumn };
}
