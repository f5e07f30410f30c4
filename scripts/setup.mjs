// Installs and builds the workspace with nothing but Node and npm.
import { setUp } from './workspace.mjs'

setUp({
  betterSqlite: process.argv.includes('--better-sqlite3'),
  declarations: process.argv.includes('--declarations'),
})
