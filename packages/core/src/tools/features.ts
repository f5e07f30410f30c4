// What the KBs in scope and the user's trust let a model do, and so which arguments are offered to it.

import type { Memory } from '../memory/api.js'
import type { MemoryStore } from '../store/api.js'
import type { Features, Parameter } from './tool.js'

/** For a memory that cannot be opened. Hosts keep a list of tools for long, so nothing is left out on a guess. */
export const UNKNOWN_FEATURES: Features = {
  severalKbs: true,
  severalWritableKbs: true,
  documents: true,
  changeDocuments: true,
  edit: true,
  remove: true,
  redact: true,
  decide: true,
}

/** A model's change is always recorded as an agent's, even if its host gave it no name. */
export function asAgent(memory: Memory): { agent: string } {
  return { agent: memory.agent ?? 'agent' }
}

/** A KB that cannot be opened counts as having every feature but SQL, whose tables only its store can describe. */
export async function findFeatures(memory: Memory): Promise<Features> {
  const kbs = await Promise.all(
    memory
      .kbs()
      .filter(({ state }) => state !== 'off')
      .map(async ({ name, writes }) => ({
        writes,
        store: await memory.store({ kb: name }).catch(() => undefined),
      })),
  )
  const changeable = kbs.filter(({ store }) => !store?.capabilities.readOnly)
  const allowed = changeable.filter(({ writes }) => writes !== 'deny')
  // Where every write is denied the tools keep their usual form, and a refusal says how to allow it.
  const writable = allowed.length > 0 ? allowed : changeable
  const some = (among: typeof kbs, has: (store: MemoryStore) => unknown): boolean =>
    among.some(({ store }) => !store || has(store))
  const decide = memory.trusts(asAgent(memory).agent)
  return {
    severalKbs: kbs.length > 1,
    severalWritableKbs: writable.length > 1,
    documents: some(kbs, ({ documents }) => documents),
    changeDocuments: some(writable, ({ documents }) => documents),
    edit: some(writable, ({ capabilities }) => capabilities.edit),
    remove: some(writable, ({ capabilities }) => capabilities.remove),
    redact: decide && some(writable, ({ capabilities }) => capabilities.erase),
    decide,
    tables: kbs.find(({ store }) => store?.sql)?.store?.sql?.tables,
  }
}

/** Leaves out the parameters and the choices that could only be refused. */
export function selectParameters(
  all: Record<string, Parameter>,
  features: Features,
): Record<string, Parameter> {
  const has = (needed: keyof Features | undefined): boolean =>
    needed === undefined || Boolean(features[needed])
  return Object.fromEntries(
    Object.entries(all)
      .filter(([, { needs }]) => has(needs))
      .map(([name, parameter]) => [
        name,
        { ...parameter, enum: parameter.enum?.filter((choice) => has(parameter.choiceNeeds?.[choice])) },
      ]),
  )
}
