// For a program that keeps a project open and serves it.

export {
  checkHeaders,
  createAccountCheck,
  isLoopback,
  listen,
  type Refusal,
} from './http.js'
export { findVoice, KeptProject, settingsStamp } from './kept-project.js'
