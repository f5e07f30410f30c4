// For a program that keeps a project open and serves it.

export { isLoopback, listen, type Refusal, refusalOf } from './http.js'
export { KeptProject, settingsStamp } from './kept-project.js'
