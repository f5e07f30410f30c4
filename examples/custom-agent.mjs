// An agent loop with memory, on no framework. `complete` is your call to any model that can use tools:
// it takes the messages and the tools' schemas, and resolves to `{ text, toolCalls }`.
import { createTools, openProject, TOOL_INSTRUCTIONS } from '@mootbook/sdk'

const MOST_STEPS = 10

export async function runAgent({ dir, prompt, complete }) {
  const memory = await openProject(dir, { agent: 'custom-agent' })
  try {
    const tools = await createTools(memory)
    const schemas = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))
    const messages = [
      { role: 'system', content: TOOL_INSTRUCTIONS },
      { role: 'user', content: prompt },
    ]
    for (let step = 0; step < MOST_STEPS; step++) {
      const { text, toolCalls = [] } = await complete(messages, schemas)
      if (toolCalls.length === 0) return text
      messages.push({ role: 'assistant', content: text, toolCalls })
      for (const { id, name, args } of toolCalls) {
        const result = await tools.find((tool) => tool.name === name)?.execute(args)
        messages.push({ role: 'tool', id, content: result?.text ?? `There is no tool named ${name}.` })
      }
    }
    throw new Error(`The model gave no answer in ${MOST_STEPS} steps.`)
  } finally {
    await memory.close()
  }
}
