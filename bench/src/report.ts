function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * share)] ?? Number.NaN
}

function median(values: readonly number[]): number {
  return quantile(values, 0.5)
}

export function spread(times: readonly number[]): string {
  return `${median(times).toFixed(0)} ms (${quantile(times, 0.1).toFixed(0)}–${quantile(times, 0.9).toFixed(0)})`
}

export function ratio(a: readonly number[], b: readonly number[]): number {
  return median(a) / median(b)
}

export function printTable(head: readonly string[], rows: readonly string[][]): void {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`
  console.log(['', line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line), ''].join('\n'))
}

export function printTarget(name: string, value: number, ceiling: number): void {
  console.log(
    `${value <= ceiling ? 'met' : 'MISSED'}: ${name} is ${value.toFixed(2)}; the target is ${ceiling}`,
  )
}
