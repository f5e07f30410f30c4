import { messageOf } from '@mootbook/core'

export interface Check {
  subject: string
  /** Only a fault fails the run. */
  status: 'ok' | 'warning' | 'fault'
  message: string
  /** How to mend it, unless the message says so. */
  fix?: string
}

export interface Diagnosis {
  ok: boolean
  root: string
  checks: Check[]
}

export function ok(subject: string, message: string): Check {
  return { subject, status: 'ok', message }
}

export function warning(subject: string, message: string, fix?: string): Check {
  return { subject, status: 'warning', message, fix }
}

export function fault(subject: string, message: string, fix?: string): Check {
  return { subject, status: 'fault', message, fix }
}

/** A check that fails to run is a fault, and stops no other. */
export async function guarded(subject: string, work: () => Check[] | Promise<Check[]>): Promise<Check[]> {
  try {
    return await work()
  } catch (error) {
    return [fault(subject, messageOf(error))]
  }
}
