import { Option, type Command } from 'commander';

/** Adds the flags of `ReadOptions`. */
export function withReadFlags(command: Command): Command {
  return command
    .option('--encoding <name>', 'of a text file, such as gbk or windows-1252 (default: utf-8)')
    .option('--zone <name>', 'of times that have no offset, such as Europe/Berlin (default: UTC)')
    .addOption(new Option('--date-order <order>', 'settles dates such as 03/04/2027').choices(['dmy', 'mdy']))
    .addOption(new Option('--decimal <mark>', 'settles numbers such as 1,234').choices(['.', ',']));
}
