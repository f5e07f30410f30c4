// The lines of `moot doctor`'s report.
import { type HealthCheck, messageOf } from '@mootbook/core'

export interface Check extends HealthCheck {
  subject: string
}

export const ok = (message: string): HealthCheck => ({ status: 'ok', message })
export const warning = (message: string, fix?: string): HealthCheck => ({ status: 'warning', message, fix })
export const fault = (message: string, fix?: string): HealthCheck => ({ status: 'fault', message, fix })

/** Runs the checks of one subject. If they throw, that is a fault, and stops no other subject. */
export async function about(
  subject: string,
  work: () => HealthCheck[] | Promise<HealthCheck[]>,
): Promise<Check[]> {
  try {
    return (await work()).map((check) => ({ subject, ...check }))
  } catch (error) {
    return [{ subject, ...fault(messageOf(error)) }]
  }
}
