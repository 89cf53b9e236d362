// Cells as spreadsheets put them on the clipboard: tabs between them, and quotes around one that needs them.

const CELL = /(?:"((?:[^"]|"")*)"(?=[\t\r\n]|$)|([^\t\r\n]*))(\t|\r\n|\r|\n|$)/g;

export function parseClipboard(text: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, after] of text.replace(/(\r\n|\r|\n)$/, "").matchAll(CELL)) {
    // Excel quotes a cell only for a tab, a line break or a quote inside it. Other quotes were typed.
    const isEscaped = quoted !== undefined && /["\t\r\n]/.test(quoted);
    rows.at(-1)?.push(isEscaped ? quoted.replaceAll('""', '"') : (plain ?? `"${quoted}"`));
    if (!after) break;
    if (after !== "\t") rows.push([]);
  }
  return rows;
}

const escaped = (cell: string) => (/["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

export const clipboardText = (rows: string[][]): string =>
  rows.map((row) => row.map(escaped).join("\t")).join("\r\n");
