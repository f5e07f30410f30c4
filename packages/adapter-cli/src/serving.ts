import { InvalidArgumentError } from 'commander'

export function parsePort(value: string): number {
  if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value)
  throw new InvalidArgumentError('Give a number from 0 to 65535')
}
