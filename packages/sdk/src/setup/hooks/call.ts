// SHIM
export { parseHookCall as callOf } from '../hook-call.js'
