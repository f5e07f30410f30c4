// Prints to the real process. It goes once every command uses `session.terminal`.
import { processIo } from './io.js'
import { Terminal } from './terminal.js'

const terminal = (): Terminal => new Terminal(processIo)

export const isTerminal = (descriptor: 0 | 1 | 2): boolean => processIo.isTerminal(descriptor)
export const isInteractive = (): boolean => terminal().isInteractive
export const printText = (lines: readonly string[]): void => terminal().print(lines)
export const printRaw = (text: string): void => processIo.write(1, text)
export const printJson = (data: object): void => terminal().printJson(data)
export const printWarning = (message: string): void => terminal().warn(message)
