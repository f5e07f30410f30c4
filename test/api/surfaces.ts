import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createMemory, createMemoryStore, createTools } from '@mootbook/core'
import { ROOT } from '../docs/pages.js'

// Help and descriptions are left out of each report, since they may be reworded.

const asText = (lines) => `${lines.join('\n')}\n`

export function entriesOf(packages) {
  return asText(
    packages.flatMap((folder) => {
      const {
        name,
        exports = {},
        bin = {},
      } = JSON.parse(readFileSync(join(ROOT, 'packages', folder, 'package.json'), 'utf8'))
      const paths = Object.keys(exports)
      return [
        ...paths.map((path) => name + path.slice(1)),
        ...Object.keys(bin).map((each) => `${name}: ${each}`),
      ]
    }),
  )
}

function optionOf({ flags, argChoices, defaultValue, hidden }) {
  const choices = argChoices ? ` one of ${argChoices.join('|')}` : ''
  const fallback = defaultValue === undefined ? '' : ` = ${JSON.stringify(defaultValue)}`
  return `  ${flags}${choices}${fallback}${hidden ? ' (hidden)' : ''}`
}

export function commandsOf(program) {
  const linesOf = (title, { options }) => [title, ...options.map(optionOf).sort()]
  const usageOf = (command) =>
    `moot ${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim()
  const commands = program.commands.toSorted((a, b) => (a.name() < b.name() ? -1 : 1))
  return asText([...linesOf('moot', program), ...commands.flatMap((each) => linesOf(usageOf(each), each))])
}

function fieldsOf({ properties, required = [] }) {
  return Object.entries(properties).map(([name, { type, items, enum: choices }]) => {
    const shape = choices?.join('|') ?? (items ? `${items.type}[]` : type)
    return `    ${name}${required.includes(name) ? '' : '?'}: ${shape}`
  })
}

/** With a trusted agent, and two KBs that have documents and SQL, so that every tool and argument is listed. */
export async function toolsReport() {
  const store = { ...createMemoryStore(), documents: {}, sql: { tables: 'blocks' } }
  const memory = await createMemory({
    kbs: ['project', 'notes'].map((name) => ({ name, store: 'memory', writes: 'allow', open: () => store })),
    scope: ['all'],
    trustedAgents: ['*'],
  })
  const tools = await createTools(memory)
  await memory.close()
  return asText(
    tools.flatMap(({ name, annotations, inputSchema, outputSchema }) => [
      [name, ...Object.keys(annotations).filter((hint) => annotations[hint])].join(' '),
      '  takes',
      ...fieldsOf(inputSchema),
      '  gives',
      ...fieldsOf(outputSchema),
    ]),
  )
}
