/** A `Frame` as JSON, from parts that are JSON already. */
export function frameText(cursor: string, events: string, base?: { model?: string; state: string }): string {
  const model = base?.model === undefined ? '' : `"model":${base.model},`;
  return `{"cursor":"${cursor}",${model}${base ? `"state":${base.state},` : ''}"events":${events}}`;
}
