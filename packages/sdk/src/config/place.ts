import { BUILT_IN_STORES, DEFAULT_STORE, FILE_STORES } from './kb.js'

/** The settings that say where a KB is. */
export const PLACE_FIELDS = ['layout', 'notebook', 'sharedName', 'path'] as const
export type PlaceField = (typeof PLACE_FIELDS)[number]

/** Those that name a place on a server. Of a project's KB, they are the user's to give. */
export const SERVER_FIELDS = ['notebook', 'sharedName'] as const
export type ServerField = (typeof SERVER_FIELDS)[number]

const TAKEN_BY: Readonly<Record<Exclude<PlaceField, 'path'>, string>> = {
  layout: DEFAULT_STORE,
  notebook: 'siyuan',
  sharedName: 'postgres',
}

export function storeTaking(field: keyof typeof TAKEN_BY): string {
  return TAKEN_BY[field]
}

export function takes(store: string, field: PlaceField): boolean {
  if (field === 'path') return FILE_STORES.includes(store) || !BUILT_IN_STORES.includes(store)
  return store === TAKEN_BY[field]
}

/** The store that is meant by one who gives these settings and names none. */
export function storeImpliedBy(given: Partial<Record<PlaceField, unknown>>): string | undefined {
  for (const field of PLACE_FIELDS) if (field !== 'path' && given[field] !== undefined) return TAKEN_BY[field]
  return undefined
}

export function serverFieldOf(store: string | undefined): ServerField | undefined {
  return SERVER_FIELDS.find((field) => TAKEN_BY[field] === store)
}
