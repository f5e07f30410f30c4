import type { Reply } from '../kernel.js'
import type { Block } from './tree.js'
import type { Workspace } from './workspace.js'

export type Body = Reply['data']

/** Handlers by endpoint. Each gives the reply's `data`, or throws a `Refusal`. */
export type Endpoints = Record<string, (body: Body, workspace: Workspace) => unknown>

/** A reply with no data. With code 0 it is the kernel's answer to a request that it could not read. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code = -1,
    readonly data: object | null = null,
  ) {
    super(message)
  }
}

export const isId = (text: string) => /^\d{14}-[a-z0-9]{7}$/.test(text)

export function string(value: unknown): string {
  if (typeof value !== 'string') throw new Refusal('', 0)
  return value
}

export function id(value: unknown): string {
  if (!isId(string(value))) throw new Refusal('That is not an id.')
  return value as string
}

export const optionalId = (value: unknown) => (value == null || value === '' ? undefined : id(value))

export function existing(workspace: Workspace, value: unknown): Block {
  const block = workspace.find(id(value))
  if (!block) throw new Refusal('There is no such block.')
  return block
}
