// The same agent on the Vercel AI SDK. `model` is any of its language models.
import { createTools, openProject, TOOL_INSTRUCTIONS } from '@mootbook/sdk'
import { generateText, jsonSchema, stepCountIs, tool } from 'ai'

export async function runAgent({ dir, prompt, model }) {
  const memory = await openProject(dir, { agent: 'vercel-agent' })
  try {
    const tools = (await createTools(memory)).map(({ name, description, inputSchema, execute }) => [
      name,
      tool({
        description,
        inputSchema: jsonSchema(inputSchema),
        execute: async (args) => (await execute(args)).text,
      }),
    ])
    const { text } = await generateText({
      model,
      system: TOOL_INSTRUCTIONS,
      prompt,
      tools: Object.fromEntries(tools),
      stopWhen: stepCountIs(10),
    })
    return text
  } finally {
    await memory.close()
  }
}
