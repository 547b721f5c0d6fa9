import { InvalidArgumentError, Option, type Command } from 'commander';

/** Adds the flags of `ReadOptions`. */
export function withReadFlags(command: Command): Command {
  return command
    .option('--encoding <name>', 'of a text file, such as gbk or windows-1252 (default: utf-8)')
    .option('--zone <name>', 'of times that have no offset, such as Europe/Berlin (default: UTC)')
    .addOption(
      new Option('--date-order <order>', 'settles dates such as 03/04/2027').choices(['dmy', 'mdy', 'ymd']),
    )
    .addOption(new Option('--decimal <mark>', 'settles numbers such as 1,234').choices(['.', ',']));
}

/** Adds the flags of `LogOptions`. */
export function withLogFlags(command: Command): Command {
  const column = new Option(
    '--column <role=header>',
    'the column to take for a role, such as job=Order; repeatable',
  );
  // Each flag names one column, and the option holds them all.
  column.attributeName = () => 'columns';
  return withReadFlags(command)
    .addOption(column.argParser(addColumn))
    .option('--sheet <name>', 'of a workbook (default: the one that holds a log)')
    .option('--time-unit <unit>', 'of times that are plain numbers: s, min, h or d (default: min)');
}

function addColumn(pair: string, columns?: Record<string, string>): Record<string, string> {
  const [, role, header] = /^(.+?)=(.*)$/.exec(pair) ?? [];
  if (role === undefined) throw new InvalidArgumentError('Give a role and a header, such as job=Order.');
  return { ...columns, [role.trim().toLowerCase()]: header! };
}

export function toNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError('Give a plain number, such as 240 or 7.5.');
  return Number(text);
}
