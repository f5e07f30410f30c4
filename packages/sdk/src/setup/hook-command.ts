// The command line of a host's hook. It is committed, so it must do nothing for a teammate who has no `moot`.
import { shellLine } from './command.js'
import type { HookSettings } from './hosts.js'

function powerShellLine(words: readonly string[]): string {
  const plain = words.join(' ')
  return plain === shellLine(words)
    ? plain
    : `& ${words.map((word) => `'${word.replaceAll("'", "''")}'`).join(' ')}`
}

/**
 * One line for sh and for PowerShell, which has no `/dev/null` and may have no `||`. So each gets its own half.
 * To sh, `\"` does not end a string, which makes the first half an argument of `set`. PowerShell runs that half
 * and exits. The second is a group because Cursor appends its input as a here-document.
 */
function forBothShells(words: readonly string[], isPiped: boolean): string {
  const call = shellLine(words)
  // PowerShell parses this half too, and takes a quoted first word for an expression.
  const inSh = `{ ${/^["']/.test(call) ? 'command ' : ''}${call}; exit 0; } 2>/dev/null`
  // These characters cannot be quoted for both shells at once.
  if (/["'$`]/.test(words.join())) return inSh
  // Piped input reaches only the first command, and `set` keeps it in the variable that is named `\`.
  const input = isPiped ? "gv '\\' -ValueOnly | " : ''
  return `set "\\"; try { ${input}${powerShellLine(words)} } catch {}; exit 0; '"\\'; ${inSh}`
}

/** The settings of a hook that runs `words`, and exits 0 where their program is missing. */
export function hookCommand(
  { windowsKey, pipesInput = false }: HookSettings,
  words: readonly string[],
): Record<string, string> {
  if (!windowsKey) return { command: forBothShells(words, pipesInput) }
  // The space before `;` is for cmd.exe, which Codex may use, and which passes the rest on as arguments.
  return {
    command: `${shellLine(words)} 2>/dev/null || exit 0`,
    [windowsKey]: `${powerShellLine(words)} ; exit 0`,
  }
}
