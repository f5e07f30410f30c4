// For a program that keeps a project open and serves it.

export { storeContext } from '../project/open.js'
export {
  checkHeaders,
  createAccountCheck,
  isLoopback,
  listen,
  type Refusal,
} from './http.js'
export { KeptProject, settingsStamp } from './kept-project.js'
