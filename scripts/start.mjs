// `npm start -- <arguments>`: sets the workspace up, then runs the built `moot`.
import './setup.mjs'

const cli = new URL('../packages/adapter-cli/dist/moot.cjs', import.meta.url)
await import(cli.href)
