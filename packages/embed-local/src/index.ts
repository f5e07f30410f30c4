export { DEFAULT_MODEL, type LocalOptions, localEmbedder } from './local-embedder.js'
