// SHIM
export * from './read.js'
export const sectionOf = (_file: string, _field: string, value: unknown): Record<string, unknown> =>
  (value ?? {}) as Record<string, unknown>
