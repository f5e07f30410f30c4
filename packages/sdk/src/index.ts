// All of core is exported here too, so that a program needs no other package.
export * from '@mootbook/core'
export * from '@mootbook/core/extensions'
export * from './check/index.js'
export { type CitationOptions, withCitations } from './citations/index.js'
export {
  BUILT_IN_STORES,
  DEFAULT_STORE,
  type KbPlace,
  type LayoutName,
  SIGNED_STORE,
  STORE_OPTIONS,
  type StoreOption,
  type StorePlace,
} from './config/built-in.js'
export { OWN_KB } from './config/read.js'
export { findRoot } from './config/root.js'
export { findStoreToTest, openBuiltIn } from './config/stores.js'
export { hostAgent } from './project/host-agent.js'
export {
  type AddKbOptions,
  addKb,
  type InitOptions,
  type InitResult,
  initProject,
  type KbInfo,
  type KbOptions,
  listKbs,
  removeKb,
} from './project/manage.js'
export { openProject, type Project, type ProjectOptions } from './project/open.js'
export * from './review/index.js'
export { decodeText } from './text.js'
export * from './transfer/index.js'
