// `npm start -- <arguments>`: sets up as much of the workspace as `moot` needs, then runs it.
import { BENCH, EMBEDDINGS, setUp } from './workspace.mjs'

setUp({ without: [EMBEDDINGS, BENCH, '@mootbook/adapter-pi'] })
const cli = new URL('../packages/adapter-cli/dist/moot.cjs', import.meta.url)
await import(cli.href)
