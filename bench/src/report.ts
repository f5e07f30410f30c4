export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)] ?? Number.NaN
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (values.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
}

export function spread(times: readonly number[]): string {
  return `${median(times).toFixed(0)} ms (${quantile(times, 0.1).toFixed(0)}–${quantile(times, 0.9).toFixed(0)})`
}

export function ratio(a: readonly number[], b: readonly number[]): number {
  return median(a) / median(b)
}

export function tableOf(head: readonly string[], rows: readonly string[][]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`
  return [line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n')
}

export function printTable(head: readonly string[], rows: readonly string[][]): void {
  console.log(`\n${tableOf(head, rows)}\n`)
}

export function printTarget(name: string, value: number, ceiling: number): void {
  console.log(
    `${value <= ceiling ? 'met' : 'MISSED'}: ${name} is ${value.toFixed(2)}; the target is ${ceiling}`,
  )
}
