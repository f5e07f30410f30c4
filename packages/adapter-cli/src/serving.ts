import { InvalidArgumentError } from 'commander'

export const SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']

export function parsePort(value: string): number {
  if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value)
  throw new InvalidArgumentError('Give a number from 0 to 65535')
}

/** The first signal lets writes finish. A second is left to end the process at once. */
export function onFirstSignal(stop: () => void): void {
  const once = (): void => {
    for (const signal of SIGNALS) process.off(signal, once)
    stop()
  }
  for (const signal of SIGNALS) process.on(signal, once)
}
