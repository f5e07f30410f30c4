// SHIM
export { CONTEXT_BUDGET, type ContextRequest, type ContextResult } from './context.js'
