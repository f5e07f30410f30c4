export { files } from './files.js'
export { LAYOUTS, type LayoutName } from './format.js'
export * from './module.js'
export { createJsonlStore, type JsonlOptions } from './store.js'
